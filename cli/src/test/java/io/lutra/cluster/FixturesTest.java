package io.lutra.cluster;

import static io.lutra.testing.SharedData.PROJECT_ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.control.Alert;
import io.lutra.control.Command;
import io.lutra.control.JobView;
import io.lutra.dataplane.DataPlane;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchStatus;
import io.lutra.input.Json;
import io.lutra.kafka.Topic;
import io.lutra.labels.Label;
import io.lutra.labels.LabelSettings;
import io.lutra.messages.DeadLetter;
import io.lutra.messages.Envelopes;
import io.lutra.messages.EventMessage;
import io.lutra.messages.LabelMessages;
import io.lutra.messages.PacketBatch;
import io.lutra.model.Catalogue;
import io.lutra.model.ModelFolder;
import io.lutra.rates.Sample;
import io.lutra.rates.SwitchRate;
import io.lutra.replay.MadeUpTraffic;
import io.lutra.store.FileModelStore;
import io.lutra.telemetry.Telemetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each release wrote must still be read. {@link FixtureWriter} made these files. */
class FixturesTest {
  static final Path ROOT = PROJECT_ROOT.resolve("cli/src/test/fixtures");

  private static final Map<Topic, Class<?>> ENVELOPES =
      Map.of(
          Topic.CONTROL, Command.class,
          Topic.STATUS, SwitchStatus.class,
          Topic.EVENTS, EventMessage.class,
          Topic.ALERTS, Alert.class,
          Topic.RATES, SwitchRate.class,
          Topic.DEAD_LETTERS, DeadLetter.class);

  static List<Path> releases() throws IOException {
    return list(ROOT);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsMessagesAreRead(Path release) throws IOException {
    PacketBatch batch = PacketBatch.read(message(release, Topic.PACKETS));
    assertThat(batch.switchName()).isEqualTo("s1");
    assertThat(batch.kind()).isEqualTo(PacketBatch.Kind.REPORTS);
    assertThat(Telemetry.parse(message(release, Topic.TELEMETRY)).samples())
        .map(Sample::source)
        .containsOnly("s1");
    var suricata = Json.convert(Json.MAPPER.createObjectNode(), LabelSettings.class).suricata();
    assertThat(LabelMessages.parse(message(release, Topic.LABELS), suricata))
        .map(Label::className)
        .containsOnly(Catalogue.NORMAL, MadeUpTraffic.SCAN);

    for (var envelope : ENVELOPES.entrySet()) {
      byte[] old = message(release, envelope.getKey());
      byte[] again = Envelopes.write(Envelopes.read(old, envelope.getValue()));
      assertThat(Json.read(again, JsonNode.class).properties())
          .as("every field of %s", envelope.getKey())
          .containsAll(Json.read(old, JsonNode.class).properties());
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsModelStoreAndModelFileAreRead(Path release) throws IOException {
    var store = new FileModelStore(release.resolve("store").toString());
    Catalogue live = store.load(store.loadRollout().orElseThrow().stable());

    assertThat(live.layout()).isEqualTo(ModelFolder.readLayout(release.resolve("layout.yaml")));
    assertThat(live.classes()).containsExactly(Catalogue.NORMAL, MadeUpTraffic.SCAN);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsSavepointIsRestoredAndItsModelStillDetects(Path release, @TempDir Path scratch)
      throws Exception {
    Path store = Files.createDirectory(scratch.resolve("store"));
    for (Path file : list(release.resolve("store"))) {
      Files.copy(file, store.resolve(file.getFileName()));
    }
    var options =
        Map.of(
            "execution.state-recovery.path",
            release.resolve("savepoint").toUri().toString(),
            "parallelism.default",
            "2");
    try (var job = new FixtureJob(scratch, release.resolve("layout.yaml"), store, options)) {
      // The topics are empty, so these can have come only from the savepoint.
      JobView restored = job.status();
      assertThat(restored.learning().sampleRows())
          .containsOnlyKeys(Catalogue.NORMAL, MadeUpTraffic.SCAN);
      assertThat(restored.policy().actions()).containsEntry(MadeUpTraffic.SCAN, Policy.Action.MARK);

      DataPlane plane = job.fleet.switches().get("s1").dataPlane();
      await().atMost(FixtureJob.PATIENCE).until(() -> rightVerdicts(plane), right -> right > 950);
    }
  }

  /** Of 1,000 made-up packets, of which 30% are a scan. */
  private static int rightVerdicts(DataPlane plane) {
    var traffic = new MadeUpTraffic(7);
    traffic.setAttacks(0.3, 0);
    plane.resetFeatures();
    int right = 0;
    for (int packet = 0; packet < 1_000 && traffic.next(); packet++) {
      var frame = traffic.frame();
      Policy.Action action =
          plane.process(frame.bytes, frame.offset, frame.length, frame.timeNanos).action;
      right += (action == Policy.Action.MARK) == traffic.label().equals(MadeUpTraffic.SCAN) ? 1 : 0;
    }
    return right;
  }

  private static byte[] message(Path release, Topic topic) throws IOException {
    return Files.readAllBytes(release.resolve("messages").resolve(topic.suffix()));
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
