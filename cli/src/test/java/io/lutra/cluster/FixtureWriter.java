package io.lutra.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.lutra.control.Order;
import io.lutra.fleet.Policy;
import io.lutra.input.Yaml;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.model.Layouts;
import io.lutra.replay.Lane;
import io.lutra.replay.MadeUpTraffic;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Adds a release's fixtures, from made-up traffic. Those of earlier releases are never rewritten.
 *
 * <pre>mvn -pl cli -am test -Dtest=FixtureWriter -Dlutra.release=0.2.0</pre>
 */
@EnabledIfSystemProperty(named = "lutra.release", matches = ".+")
class FixtureWriter {
  @Test
  void write(@TempDir Path scratch) throws Exception {
    Path out =
        Files.createDirectory(FixturesTest.ROOT.resolve(System.getProperty("lutra.release")));
    Path layout = out.resolve("layout.yaml");
    // The fixtures keep their own copy, so the default layout is free to change.
    Yaml.MAPPER.writeValue(layout.toFile(), Layouts.DEFAULT.withOnlyDefault());
    // Keeps the savepoint in one file.
    var options = Map.of("execution.checkpointing.data-inline-threshold", "1mb");
    try (var job = new FixtureJob(scratch, layout, out.resolve("store"), options)) {
      var traffic = new MadeUpTraffic(1);
      traffic.setAttacks(0.3, 0);
      Lane lane = job.fleet.replayer().lanes().get(0);
      lane.play(List.of(traffic), true);
      lane.setRate(300);
      await()
          .atMost(FixtureJob.PATIENCE)
          .pollInterval(Duration.ofSeconds(1))
          .until(job::status, view -> view.version() > 0 && view.trial().isEmpty());
      job.order(new Order.SetAction(MadeUpTraffic.SCAN, Policy.Action.MARK));
      job.fleet.publisher().send(Topic.LABELS, null, "{".getBytes(UTF_8));
      for (Topic topic : Topic.values()) {
        writeMessage(job, topic, Files.createDirectories(out.resolve("messages")));
      }

      String savepoint =
          job.flink
              .cluster()
              .stopWithSavepoint(
                  job.flink.jobId(),
                  scratch.toUri().toString(),
                  false,
                  SavepointFormatType.CANONICAL)
              .get();
      Files.move(Path.of(URI.create(savepoint)), out.resolve("savepoint"));
    }
  }

  /** Writes the message of median size; but the longest command, as most only ask for status. */
  private static void writeMessage(FixtureJob job, Topic topic, Path folder) throws Exception {
    List<byte[]> values =
        await()
            .atMost(FixtureJob.PATIENCE)
            .until(() -> values(job, topic), found -> !found.isEmpty());
    int pick = topic == Topic.CONTROL ? values.size() - 1 : values.size() / 2;
    Files.write(folder.resolve(topic.suffix()), values.get(pick));
  }

  private static List<byte[]> values(FixtureJob job, Topic topic) throws Exception {
    try (var reader = new TopicReader(job.config.kafka(), topic)) {
      return reader.readBacklog().stream()
          .map(ConsumerRecord::value)
          .sorted(Comparator.comparingInt(value -> value.length))
          .toList();
    }
  }
}
