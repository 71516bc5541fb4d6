package io.lutra.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.data.BusyNetwork;
import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.data.Scorer;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.Model;
import io.lutra.model.Scores;
import io.lutra.testing.SharedData;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default cascade on the real captures. */
class AccuracyTest {
  private static final Layout LAYOUT = Layouts.DEFAULT.withOnlyDefault();
  private static final NeuralTrainer TRAINER = new NeuralTrainer(TrainingSettings.DEFAULT);

  private static Manifest testCaptures;
  private static Dataset training;
  private static Dataset test;

  @BeforeAll
  static void readCaptures() {
    training = Manifest.read(SharedData.path("packets/train.csv")).dataset(LAYOUT.counters());
    testCaptures = Manifest.read(SharedData.path("packets/test.csv"));
    test = testCaptures.dataset(LAYOUT.counters());
  }

  @Test
  void carriesOverToUnseenCapturesWithTheDefaultSeed() {
    carriesOverToUnseenCaptures(1);
  }

  @Tag("extended")
  @ParameterizedTest
  @ValueSource(longs = {2, 3, 4, 5})
  void carriesOverToUnseenCaptures(long seed) {
    Catalogue catalogue = TRAINER.train(training, LAYOUT, Optional.empty(), 0.01, seed);
    Model model = catalogue.defaultEntry().model();
    Scores scores = test.confusion(model).scores();
    var busy = new BusyNetwork(testCaptures, LAYOUT);
    double toVictims = falseAlarms(catalogue, busy::benignToVictims);
    double inBulk = falseAlarms(catalogue, busy::bulkTransfers);
    System.out.printf(
        "seed %d: %s, %d entries, %f to victims, %f in bulk%n",
        seed, scores, model.tableEntries(), toVictims, inBulk);

    // Bounds that catch a regression. The figures themselves are in docs/accuracy.md.
    assertThat(scores.macroF1()).isGreaterThan(0.988);
    assertThat(scores.falseAlarmRate()).isLessThan(0.004);
    assertThat(model.tableEntries()).isLessThanOrEqualTo(4600);
    assertThat(toVictims).isLessThan(0.01);
    assertThat(inBulk).isLessThan(0.01);
  }

  /** One fold lacks the only ACK flood, which must then be known from a slower flood's segments. */
  @Test
  void carriesOverToHeldOutTrainingCaptures() {
    Scores scores =
        CrossValidation.of(
                training,
                3,
                Set.of(),
                rows ->
                    TRAINER.train(rows, LAYOUT, Optional.empty(), 0.01, 1).defaultEntry().model())
            .pooled()
            .scores();

    assertThat(scores.macroF1()).isGreaterThan(0.96);
    assertThat(scores.falseAlarmRate()).isLessThan(0.0015);
  }

  @Test
  @Tag("extended")
  void learnsTheLastClassFromALiveModelThatLacksIt() {
    int last = training.classes().size() - 1;
    Catalogue live = TRAINER.train(without(last, training), LAYOUT, Optional.empty(), 0.01, 1);

    Model next = TRAINER.train(training, LAYOUT, Optional.of(live), 0.01, 2).defaultEntry().model();

    Confusion before = without(last, test).confusion(live.defaultEntry().model());
    Confusion after = test.confusion(next);
    assertThat(after.recall(last)).isGreaterThan(0.95);
    for (int old = 0; old < last; old++) {
      assertThat(after.f1(old)).isGreaterThan(before.f1(old) - 0.01);
    }
  }

  private static Dataset without(int last, Dataset data) {
    List<Dataset.Row> rows = data.rows().stream().filter(row -> row.label() != last).toList();
    return new Dataset(data.columns(), data.classes().subList(0, last), rows);
  }

  private static double falseAlarms(
      Catalogue catalogue, Consumer<Consumer<Dataset.Row>> condition) {
    var scorer = new Scorer(catalogue, catalogue.defaultEntry().model(), testCaptures);
    condition.accept(scorer);
    assertThat(scorer.confusion().support(Catalogue.NORMAL_ID)).isGreaterThan(100_000);
    return scorer.confusion().scores().falseAlarmRate();
  }
}
