package io.lutra.job.ingest;

import io.lutra.config.JobConfig;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Packed;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Builds the Kafka sources. */
public final class Sources {
  private static final String PARTITION_DISCOVERY_MILLIS = "30000";
  private static final int PACKET_RECORDS_PER_POLL = 10_000;

  private static final int PACKET_BYTES_PER_FETCH = 4 << 20;

  private Sources() {}

  /** The feed's good records. Refusals leave by the side output {@code Outgoing.TAG}. */
  public static SingleOutputStreamOperator<Message> read(
      StreamExecutionEnvironment env, Feed feed, JobConfig config) {
    String name = feed.topic.suffix();
    // The controller is one instance, and these two feeds are a trickle.
    int parallelism = feed == Feed.CONTROL || feed == Feed.STATUS ? 1 : env.getParallelism();
    return env.fromSource(source(feed, config), watermarks(feed, config.input()), name)
        .uid(name + "-source")
        .setParallelism(parallelism)
        .process(new Refusals(feed), Message.TYPE)
        .uid(name + "-refusals")
        .name("check " + name)
        .setParallelism(parallelism);
  }

  private static KafkaSource<Message> source(Feed feed, JobConfig config) {
    Properties properties = config.kafka().clientProperties();
    properties.putIfAbsent(ConsumerConfig.GROUP_ID_CONFIG, config.name());
    properties.put(
        KafkaSourceOptions.CLIENT_ID_PREFIX.key(), config.name() + "-" + feed.topic.suffix());
    properties.put(
        KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key(), PARTITION_DISCOVERY_MILLIS);
    properties.put(KafkaSourceOptions.REGISTER_KAFKA_CONSUMER_METRICS.key(), "false");
    if (feed == Feed.PACKETS) {
      properties.putIfAbsent(
          ConsumerConfig.MAX_POLL_RECORDS_CONFIG, String.valueOf(PACKET_RECORDS_PER_POLL));
      properties.putIfAbsent(
          ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, String.valueOf(PACKET_BYTES_PER_FETCH));
      // The default of 64 KiB caps a connection far below what the job can take.
      properties.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1");
    }
    KafkaSourceBuilder<Message> builder =
        KafkaSource.<Message>builder()
            .setProperties(properties)
            .setTopics(feed.topicNames(config.kafka()))
            .setStartingOffsets(start(feed, config.input()))
            .setDeserializer(new Decoder(feed, Packed.of(JobConfig.class, config)));
    return (config.input().stopAtEnd() ? builder.setBounded(OffsetsInitializer.latest()) : builder)
        .build();
  }

  private static OffsetsInitializer start(Feed feed, JobConfig.Input input) {
    long now = System.currentTimeMillis();
    return switch (feed) {
      case CONTROL -> OffsetsInitializer.earliest();
      case STATUS -> OffsetsInitializer.timestamp(now);
      default -> OffsetsInitializer.timestamp(Math.max(0, now - input.lookBack().toMillis()));
    };
  }

  /** Watermarks are not aligned: this connector crashes when alignment meets a finished split. */
  private static WatermarkStrategy<Message> watermarks(Feed feed, JobConfig.Input input) {
    if (feed != Feed.PACKETS && feed != Feed.TELEMETRY) {
      return WatermarkStrategy.noWatermarks();
    }
    return WatermarkStrategy.<Message>forBoundedOutOfOrderness(input.outOfOrder())
        .withTimestampAssigner((message, kafkaMillis) -> message.eventMillis())
        .withIdleness(input.idleAfter());
  }
}
