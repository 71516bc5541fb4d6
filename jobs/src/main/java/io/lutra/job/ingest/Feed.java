package io.lutra.job.ingest;

import static io.lutra.input.BadInputException.require;

import io.lutra.config.JobConfig;
import io.lutra.control.Command;
import io.lutra.fleet.SwitchStatus;
import io.lutra.input.BadInputException;
import io.lutra.job.wire.Message;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.messages.Envelopes;
import io.lutra.messages.LabelMessages;
import io.lutra.messages.PacketBatch;
import io.lutra.packet.Bytes;
import io.lutra.telemetry.Telemetry;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The job's inputs, and how a record of each is read. */
public enum Feed {
  PACKETS(Topic.PACKETS),
  TELEMETRY(Topic.TELEMETRY),
  LABELS(Topic.LABELS),
  STATUS(Topic.STATUS),
  CONTROL(Topic.CONTROL);

  final Topic topic;

  Feed(Topic topic) {
    this.topic = topic;
  }

  List<String> topicNames(KafkaSettings kafka) {
    List<String> names = new ArrayList<>(List.of(kafka.name(topic)));
    if (this == PACKETS) {
      names.addAll(kafka.frameTopics().keySet());
    }
    return names;
  }

  /**
   * Reads a record that has a value.
   *
   * @throws BadInputException if it is malformed
   */
  public List<Message> read(ConsumerRecord<byte[], byte[]> record, JobConfig config) {
    byte[] value = record.value();
    return switch (this) {
      case PACKETS -> List.of(packets(record, config.kafka()));
      case TELEMETRY -> telemetry(value);
      case LABELS -> {
        var labels = LabelMessages.parse(value, config.labels().suricata());
        yield labels.isEmpty() ? List.of() : List.of(new Message.Labels(labels));
      }
      case STATUS -> List.of(new Message.Status(Envelopes.read(value, SwitchStatus.class)));
      case CONTROL -> List.of(command(record));
    };
  }

  /** Reads a record of the control topic. */
  public static Message.Control command(ConsumerRecord<byte[], byte[]> record) {
    return new Message.Control(
        record.partition(), record.offset(), Envelopes.read(record.value(), Command.class));
  }

  private static Message packets(ConsumerRecord<byte[], byte[]> record, KafkaSettings kafka) {
    String switchName = kafka.frameTopics().get(record.topic());
    if (switchName == null) {
      PacketBatch batch = PacketBatch.read(record.value());
      require(batch.timeMillis() >= 0, "its time is negative");
      return new Message.Packets(batch);
    }
    byte[] key = record.key();
    if (key == null || key.length != Long.BYTES || key[0] < 0) {
      throw new BadInputException("a raw frame's key must be 8 bytes of epoch microseconds");
    }
    return new Message.RawFrame(switchName, Bytes.i64(key, 0), record.value());
  }

  private static List<Message> telemetry(byte[] value) {
    Telemetry telemetry = Telemetry.parse(value);
    List<Message> messages = new ArrayList<>();
    telemetry.samples().forEach(sample -> messages.add(new Message.Reading(sample)));
    telemetry.reports().forEach(report -> messages.add(new Message.Counters(report)));
    return messages;
  }
}
