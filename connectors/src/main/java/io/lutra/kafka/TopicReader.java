package io.lutra.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads all partitions of one topic, outside Flink and with no consumer group. */
public final class TopicReader implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final KafkaSettings kafka;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Long> endAtOpening;

  /** Starts at the oldest record. */
  public TopicReader(KafkaSettings kafka, Topic topic) throws IOException {
    this.kafka = kafka;
    Properties properties = kafka.clientProperties();
    properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    properties.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
    properties.putIfAbsent(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
    consumer =
        call(
            kafka,
            () ->
                new KafkaConsumer<>(
                    properties, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    try {
      List<TopicPartition> partitions =
          call(kafka, () -> consumer.partitionsFor(kafka.name(topic))).stream()
              .map(info -> new TopicPartition(info.topic(), info.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new IOException("Kafka has no topic " + kafka.name(topic) + "; start the job first");
      }
      consumer.assign(partitions);
      endAtOpening = call(kafka, () -> consumer.endOffsets(partitions));
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Skips all that the topic held when it was opened. */
  public TopicReader skipToEnd() {
    endAtOpening.forEach(consumer::seek);
    return this;
  }

  public List<ConsumerRecord<byte[], byte[]>> poll(Duration timeout) throws IOException {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    call(kafka, () -> consumer.poll(timeout)).forEach(records::add);
    return records;
  }

  /** Reads at least all that the topic held when it was opened. */
  public List<ConsumerRecord<byte[], byte[]>> readBacklog() throws IOException {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    while (!call(kafka, this::caughtUp)) {
      List<ConsumerRecord<byte[], byte[]>> more = poll(PATIENCE);
      if (more.isEmpty() && !call(kafka, this::caughtUp)) {
        throw new IOException("Kafka at " + kafka.bootstrapServers() + " stopped answering");
      }
      records.addAll(more);
    }
    return records;
  }

  private boolean caughtUp() {
    return endAtOpening.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
  }

  private static <T> T call(KafkaSettings kafka, Supplier<T> request) throws IOException {
    try {
      return request.get();
    } catch (KafkaException e) {
      throw KafkaFaults.unreachable(kafka, e);
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
