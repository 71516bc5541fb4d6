package io.lutra.loop;

import static org.awaitility.Awaitility.await;

import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.messages.Envelopes;
import io.lutra.messages.PacketBatch;
import io.lutra.messages.PacketBatchWriter;
import io.lutra.replay.MadeUpTraffic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.core.ConditionFactory;

/** A test's hands on a job's topics. */
final class Wire implements AutoCloseable {
  private final KafkaSettings kafka;
  private final KafkaProducer<byte[], byte[]> producer;

  Wire(KafkaSettings kafka) {
    this.kafka = kafka;
    producer =
        new KafkaProducer<>(
            kafka.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer());
  }

  static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(3)).pollInterval(Duration.ofMillis(300));
  }

  /** One batch of made-up frames. */
  static byte[] batch(String switchName, long timeMillis, int packets) {
    List<byte[]> batches = new ArrayList<>();
    var writer =
        new PacketBatchWriter(
            switchName, PacketBatch.Kind.FRAMES, (bytes, count) -> batches.add(bytes));
    var traffic = new MadeUpTraffic(timeMillis);
    for (int i = 0; i < packets && traffic.next(); i++) {
      writer.add(
          traffic.frame().bytes, 0, traffic.frame().length, timeMillis, timeMillis * 1_000_000);
    }
    writer.flush();
    return batches.get(0);
  }

  /** Returns the record's offset. */
  long send(Topic topic, int partition, byte[] value) throws Exception {
    return send(kafka.name(topic), partition, null, value);
  }

  long send(String topic, int partition, byte[] key, byte[] value) throws Exception {
    var sent = producer.send(new ProducerRecord<>(topic, partition, key, value));
    producer.flush();
    return sent.get().offset();
  }

  <T> List<T> read(Topic topic, Class<T> type) throws IOException {
    try (var reader = new TopicReader(kafka, topic)) {
      return reader.readBacklog().stream()
          .map(record -> Envelopes.read(record.value(), type))
          .toList();
    }
  }

  @Override
  public void close() {
    producer.close();
  }
}
