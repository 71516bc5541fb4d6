package io.lutra.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.job.wire.Outgoing;
import io.lutra.job.wire.Packed;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.p4runtime.sink.P4RuntimeSink;
import io.lutra.store.FileModelStore;
import java.util.Arrays;
import java.util.Properties;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Builds the job's two sinks. */
final class Sinks {
  private Sinks() {}

  static P4RuntimeSink switches(Setup setup) {
    JobConfig config = setup.config();
    String store = config.models().store();
    Packed<KafkaSettings> kafka = Packed.of(KafkaSettings.class, config.kafka());
    return new P4RuntimeSink(
        config.sink(),
        config.name(),
        setup.layout(),
        () -> new FileModelStore(store),
        () -> new StatusPublisher(new Publisher(kafka.open())));
  }

  static Sink<Outgoing> kafka(KafkaSettings kafka) {
    String[] topicNames = Arrays.stream(Topic.values()).map(kafka::name).toArray(String[]::new);
    Properties properties = kafka.clientProperties();
    properties.put("register.producer.metrics", "false");
    Sink<Outgoing> sink =
        KafkaSink.<Outgoing>builder()
            .setKafkaProducerConfig(properties)
            .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
            .setRecordSerializer(
                (record, context, timeMillis) ->
                    new ProducerRecord<>(
                        topicNames[record.topic().ordinal()],
                        record.key().getBytes(UTF_8),
                        record.value()))
            .build();
    // Without transactions its committer has no work, and only logs a warning at each checkpoint.
    return context -> sink.createWriter(context);
  }
}
