package io.lutra.learning;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.capture.CaptureReader;
import io.lutra.control.Event;
import io.lutra.data.Manifest;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.input.Yaml;
import io.lutra.labels.Flow;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.model.Layouts;
import io.lutra.packet.Prefix;
import io.lutra.testing.SharedData;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.TrainingSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real trainer and gate, on real captures that come again with bad labels. */
@Tag("extended")
class PoisonedLabelsTest {
  private static final Retraining RETRAINING =
      new Retraining(
          Yaml.parse("models: [cascade]", LearningSettings.class),
          Layouts.DEFAULT,
          new NeuralTrainer(Yaml.parse("{}", TrainingSettings.class)),
          0.01);
  private static final long PASS_MILLIS = 1_000_000;

  private static Manifest manifest;
  private static TrainingSample.State cleanSample;
  private static Catalogue good;

  @BeforeAll
  static void learnFromCleanLabels() {
    manifest = Manifest.read(SharedData.path("packets/train.csv"));
    var learner = new Learner(RETRAINING, TrainingSample.State.EMPTY, Runnable::run, event -> {});
    replay(0).forEach(learner::observe);
    learner.retrainSoon();
    good = learner.advance(1).orElseThrow();
    cleanSample = learner.state();
  }

  /** The captures with their true labels, at 250 packets a second. */
  private static List<Observation> replay(int pass) {
    List<Observation> rows = new ArrayList<>();
    for (Manifest.Capture capture : manifest.captures()) {
      var extractor = new FeatureExtractor(Layouts.DEFAULT.counters(), Feature.ALL);
      CaptureReader.forEach(
          capture.file(),
          frame ->
              rows.add(
                  new Observation(
                      "s1",
                      pass * PASS_MILLIS + 4L * rows.size(),
                      Flow.of(frame.headers),
                      extractor.extract(frame.headers, frame.timeNanos).clone(),
                      1,
                      Observation.NO_REPORT,
                      0,
                      0,
                      capture.labelOf(frame.number))));
    }
    return rows;
  }

  /** Retrains after a tenth of the bad labels, after one pass and after three. */
  private static void assertNeverReplaced(Function<Observation, String> badLabel) {
    List<Event> events = new ArrayList<>();
    var learner = new Learner(RETRAINING, cleanSample, Runnable::run, events::add);
    learner.follow(good);
    List<Observation> rows = new ArrayList<>();
    for (int pass = 1; pass <= 3; pass++) {
      rows.addAll(replay(pass));
    }
    int done = 0;
    for (int end : new int[] {rows.size() / 30, rows.size() / 3, rows.size()}) {
      rows.subList(done, end).forEach(row -> learner.observe(row.labelled(badLabel.apply(row))));
      done = end;
      learner.retrainSoon();
      Optional<Catalogue> accepted = learner.advance(end);
      System.out.println(events.get(events.size() - 1).reason());
      assertThat(accepted.isPresent()).as("a candidate passed: %s", events).isFalse();
    }
  }

  @Test
  void shuffledLabels() {
    List<Observation> truth = replay(0);
    var random = new Random(1);
    assertNeverReplaced(row -> truth.get(random.nextInt(truth.size())).label());
  }

  @Test
  void everythingLabelledNormal() {
    assertNeverReplaced(row -> Catalogue.NORMAL);
  }

  @Test
  void everythingLabelledAsOneAttack() {
    assertNeverReplaced(row -> "dos");
  }

  @Test
  void theBusiestBenignHostLabelledAsAnAttacker() {
    List<Observation> truth = replay(0);
    Map<Prefix, Long> packets =
        truth.stream()
            .collect(Collectors.groupingBy(row -> row.flow().source(), Collectors.counting()));
    truth.stream()
        .filter(row -> !row.label().equals(Catalogue.NORMAL))
        .forEach(row -> packets.remove(row.flow().source()));
    Prefix host = Collections.max(packets.entrySet(), Map.Entry.comparingByValue()).getKey();

    assertNeverReplaced(row -> row.flow().source().equals(host) ? "botnet" : row.label());
  }
}
