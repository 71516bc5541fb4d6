package io.lutra.local;

import io.lutra.control.Command;
import io.lutra.control.Event;
import io.lutra.control.Order;
import io.lutra.input.BadInputException;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.messages.Envelopes;
import io.lutra.messages.EventMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Gives orders to a running job, through Kafka. */
public record ControlClient(KafkaSettings kafka) {
  /**
   * Sends the order, and waits for the job's answer.
   *
   * @return the acknowledgement, or nothing if none came in time
   * @throws BadInputException if the job refused it
   */
  public Optional<EventMessage> send(Order order, Duration patience) throws IOException {
    Command command = Command.of(order, System.currentTimeMillis());
    try (var events = new TopicReader(kafka, Topic.EVENTS).skipToEnd();
        var publisher = new Publisher(kafka)) {
      // One key, so that commands keep their order however many partitions there are.
      publisher.send(Topic.CONTROL, "", Envelopes.write(command));
      publisher.flush();
      long deadline = System.nanoTime() + patience.toNanos();
      while (System.nanoTime() < deadline) {
        for (ConsumerRecord<byte[], byte[]> record : events.poll(Duration.ofMillis(100))) {
          Optional<EventMessage> answer = answerTo(command, record.value());
          if (answer.isPresent()) {
            BadInputException.require(
                answer.get().type() == Event.Type.COMMAND_DONE,
                "the job refused: %s",
                answer.get().reason());
            return answer;
          }
        }
      }
      return Optional.empty();
    }
  }

  private static Optional<EventMessage> answerTo(Command command, byte[] value) {
    try {
      return Optional.ofNullable(value)
          .map(bytes -> Envelopes.read(bytes, EventMessage.class))
          .filter(event -> event.details().path("id").asText().equals(command.id()));
    } catch (BadInputException foreign) {
      return Optional.empty();
    }
  }
}
