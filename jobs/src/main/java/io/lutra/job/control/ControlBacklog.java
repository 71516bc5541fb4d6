package io.lutra.job.control;

import io.lutra.input.BadInputException;
import io.lutra.job.ingest.Feed;
import io.lutra.job.wire.Message;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads the whole control topic, outside the job's own source. */
public final class ControlBacklog {
  private ControlBacklog() {}

  /** The well-formed commands so far, in order. The source reports the others. */
  public static List<Message.Control> read(KafkaSettings kafka) throws IOException {
    List<Message.Control> commands = new ArrayList<>();
    try (var reader = new TopicReader(kafka, Topic.CONTROL)) {
      for (ConsumerRecord<byte[], byte[]> record : reader.readBacklog()) {
        try {
          if (record.value() != null) {
            commands.add(Feed.command(record));
          }
        } catch (BadInputException malformed) {
          // The source dead-letters it.
        }
      }
    }
    return commands;
  }
}
