package io.lutra.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Writes to Lutra's topics from outside Flink's own sinks. Any thread may call it. */
public final class Publisher implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final KafkaSettings kafka;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  public Publisher(KafkaSettings kafka) throws IOException {
    this.kafka = kafka;
    Properties properties = kafka.clientProperties();
    properties.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE.toMillis());
    try {
      producer =
          new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw KafkaFaults.unreachable(kafka, e);
    }
  }

  /** Records of one key stay in order. It blocks only while the buffer is full or Kafka unknown. */
  public void send(Topic topic, @Nullable String key, byte[] value) {
    send(topic, key, value, () -> {});
  }

  /** The same, with {@code lost} to run if the record is never delivered. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback sees the result.
  public void send(Topic topic, @Nullable String key, byte[] value, Runnable lost) {
    producer.send(
        new ProducerRecord<>(kafka.name(topic), key == null ? null : key.getBytes(UTF_8), value),
        (metadata, fault) -> {
          if (fault != null) {
            failure.set(fault);
            lost.run();
          }
        });
  }

  /** Throws if a record has been lost since the last check. */
  public void check() throws IOException {
    Exception fault = failure.getAndSet(null);
    if (fault != null) {
      throw KafkaFaults.unreachable(kafka, fault);
    }
  }

  /** Waits until all that was sent is delivered. */
  public void flush() throws IOException {
    producer.flush();
    check();
  }

  @Override
  public void close() {
    producer.close(PATIENCE);
  }
}
