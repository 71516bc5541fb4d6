package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.capture.CaptureReader;
import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.feature.Feature;
import io.lutra.fleet.Shares;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.model.Scores;
import io.lutra.testing.Programs;
import io.lutra.testing.SharedData;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.Split;
import io.lutra.training.TrainingSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The whole trained catalogue in the program as it ships, on BMv2's own clock. {@code
 * -Dlutra.models=FOLDER} saves the training.
 */
@Tag("extended")
class Bmv2TrainedModelsTest {
  /**
   * The device captures join sessions that are weeks apart, so each is played this long at most.
   */
  private static final Duration LONGEST_REPLAY = Duration.ofSeconds(50);

  private static final List<String> PACED =
      List.of(
          "dos-synflooding-6.pcap",
          "mirai-ackflooding-2.pcap",
          "portscanning-2.pcap",
          "device-WeMoLink.pcap",
          "device-D-LinkSiren.pcap");

  /** Each of these is given every frame. The other models share one more pass. */
  private static final List<String> ONE_OF_EACH_KIND = List.of("cascade", "dense", "pruned60");

  private static Manifest test;
  private static Catalogue catalogue;

  @TempDir private Path folder;

  @BeforeAll
  static void findModels() {
    Programs.find(Bmv2Switch.PROGRAM);
    test = Manifest.read(SharedData.path("packets/test.csv"));
    String trained = System.getProperty("lutra.models");
    catalogue = trained == null ? train() : ModelFolder.read(Path.of(trained));
  }

  private static Catalogue train() {
    Dataset data =
        Manifest.read(SharedData.path("packets/train.csv")).dataset(Layouts.DEFAULT.counters());
    var trainer = new NeuralTrainer(TrainingSettings.DEFAULT);
    Split split = Split.of(data, TrainingSettings.DEFAULT.holdOut(), 1);
    Catalogue own = trainer.train(split, Layouts.DEFAULT, Optional.empty(), 0.01, 1);
    return trainer.withPaperModels(own, split, 0.01, 1);
  }

  @Test
  void everyKindOfModelGivesEveryFrameTheJavaModelsClass() throws Exception {
    var frames = new ArrayList<byte[]>();
    test.captures().forEach(c -> CaptureReader.forEach(c.file(), f -> frames.add(f.copy())));
    try (var testbed = new Testbed(catalogue.layout(), folder)) {
      var others = new ArrayList<>(catalogue.names());
      others.removeAll(ONE_OF_EACH_KIND);
      for (List<String> models :
          Iterables.concat(Lists.partition(ONE_OF_EACH_KIND, 1), List.of(others))) {
        var agreement = new Agreement(catalogue, false);
        testbed.serve(1, catalogue, Testbed.evenly(models), Wires.mirrorAll(""));
        testbed.wires.pass(frames, agreement);
        assertThat(agreement.framesByModel.keySet()).hasSameElementsAs(models);
        assertThat(agreement.frames()).isEqualTo(frames.size());
        System.out.println(agreement.framesByModel + ", classes " + agreement.verdictsByModel);
      }
    }
  }

  @Test
  void atTheCapturesOwnPaceTheScoresAreThoseOfEvaluate() throws Exception {
    var onSwitch = new Confusion(test.classes().size());
    var evaluated = new Confusion(test.classes().size());
    assertThat(test.classes()).isEqualTo(catalogue.classes());
    for (Manifest.Capture capture : test.captures()) {
      if (PACED.contains(capture.file().getFileName().toString())) {
        replay(capture, onSwitch, evaluated);
      }
    }

    Scores actual = onSwitch.scores();
    Scores expected = evaluated.scores();
    System.out.printf("%.0f frames%nBMv2 %s%nJava %s%n", onSwitch.total(), actual, expected);
    assertThat(actual.accuracy()).isCloseTo(expected.accuracy(), within(0.01));
    assertThat(actual.macroF1()).isCloseTo(expected.macroF1(), within(0.01));
    assertThat(actual.falseAlarmRate()).isCloseTo(expected.falseAlarmRate(), within(0.01));
  }

  private record Timed(byte[] frame, long timeNanos) {}

  /** Each capture gets a new switch, since evaluation starts each with empty counters. */
  private void replay(Manifest.Capture capture, Confusion onSwitch, Confusion evaluated)
      throws Exception {
    var rows = new ArrayList<Dataset.Row>();
    new Manifest(List.of(capture), test.classes())
        .forEachRow(catalogue.layout().counters(), rows::add);
    var all = new ArrayList<Timed>();
    CaptureReader.forEach(capture.file(), f -> all.add(new Timed(f.copy(), f.timeNanos)));
    long first = all.get(0).timeNanos();
    List<Timed> played =
        all.stream()
            .takeWhile(timed -> Math.abs(timed.timeNanos() - first) < LONGEST_REPLAY.toNanos())
            .toList();

    var verdicts = new ArrayList<Integer>();
    try (var testbed = new Testbed(catalogue.layout(), folder)) {
      testbed.serve(
          1, catalogue, Shares.allTo(catalogue.layout().defaultModel()), Wires.mirrorAll(""));
      long shift = System.nanoTime() - first;
      testbed.wires.pass(
          () -> played.stream().map(timed -> onTime(timed, shift)).iterator(),
          passage -> verdicts.add(passage.report().verdict));
    }
    Classifier classifier = catalogue.defaultEntry().model().classifier(Feature.COLUMNS);
    for (int i = 0; i < played.size(); i++) {
      onSwitch.add(rows.get(i).label(), verdicts.get(i), 1);
      evaluated.add(rows.get(i).label(), classifier.classify(rows.get(i).values()), 1);
    }
  }

  private static byte[] onTime(Timed timed, long shift) {
    while (System.nanoTime() < timed.timeNanos() + shift) {
      LockSupport.parkNanos(timed.timeNanos() + shift - System.nanoTime());
    }
    return timed.frame();
  }
}
