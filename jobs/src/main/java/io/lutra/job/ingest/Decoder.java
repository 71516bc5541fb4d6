package io.lutra.job.ingest;

import io.lutra.config.JobConfig;
import io.lutra.input.BadInputException;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Packed;
import io.lutra.messages.DeadLetter;
import io.lutra.messages.DeadLetter.Reason;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Turns a Kafka record into messages, or into a refusal. It never throws, as the source would then
 * meet the same record after every restart. It also checks times, before they move a watermark.
 */
final class Decoder implements KafkaRecordDeserializationSchema<Message> {
  private static final long serialVersionUID = 1L;
  private static final int MAX_CAUSE_CHARS = 300;

  private final Feed feed;
  private final Packed<JobConfig> packed;

  @SuppressWarnings("NullAway.Init") // Set in open.
  private transient JobConfig config;

  private transient long horizonMillis;

  Decoder(Feed feed, Packed<JobConfig> packed) {
    this.feed = feed;
    this.packed = packed;
  }

  @Override
  public void open(DeserializationSchema.InitializationContext context) {
    config = packed.open();
  }

  @Override
  public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Message> out) {
    for (Message message : decode(record)) {
      out.collect(message);
    }
  }

  private List<Message> decode(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    if (value == null || value.length == 0) {
      return refuse(record, Reason.EMPTY, "has no value");
    }
    if (value.length > config.input().maxRecordBytes()) {
      return refuse(
          record, Reason.TOO_LARGE, "has " + value.length + " bytes, over input.maxRecordBytes");
    }
    try {
      List<Message> messages = feed.read(record, config);
      for (Message message : messages) {
        if (isFarAhead(message.eventMillis())) {
          return refuse(
              record,
              Reason.FUTURE_TIME,
              "is dated " + Instant.ofEpochMilli(message.eventMillis()));
        }
      }
      return messages;
    } catch (RuntimeException e) {
      return refuse(
          record,
          Reason.MALFORMED,
          e instanceof BadInputException ? String.valueOf(e.getMessage()) : e.toString());
    }
  }

  /**
   * The clock is read only when a time passes the last horizon, which keeps it off the hot path.
   */
  private boolean isFarAhead(long timeMillis) {
    if (timeMillis > horizonMillis) {
      horizonMillis = System.currentTimeMillis() + config.input().maxClockSkew().toMillis();
    }
    return timeMillis > horizonMillis;
  }

  private List<Message> refuse(ConsumerRecord<byte[], byte[]> record, Reason reason, String cause) {
    Optional<byte[]> start =
        Optional.ofNullable(record.value())
            .filter(value -> !config.kafka().frameTopics().containsKey(record.topic()))
            .map(value -> Arrays.copyOf(value, Math.min(value.length, DeadLetter.MAX_VALUE_BYTES)));
    // The cause may quote the record, which must not forge a line of the log.
    String line =
        cause.substring(0, Math.min(cause.length(), MAX_CAUSE_CHARS)).replaceAll("\\p{Cntrl}", " ");
    return List.of(
        new Message.Refused(
            new DeadLetter(
                record.topic(), record.partition(), record.offset(), reason, line, start)));
  }

  @Override
  public TypeInformation<Message> getProducedType() {
    return Message.TYPE;
  }
}
