package io.lutra.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.data.Dataset;
import io.lutra.feature.CounterSettings;
import io.lutra.input.BadInputException;
import io.lutra.input.Yaml;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.CatalogueFormat;
import io.lutra.model.Confusion;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.Lut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class NeuralTrainerTest {
  private static final TrainingSettings QUICK =
      Yaml.parse("lutra: {steps: 100}", TrainingSettings.class);
  private static final NeuralTrainer TRAINER = new NeuralTrainer(QUICK);
  private static final Dataset DATA = MadeUpTraffic.of(1, "normal", "flood", "absent", "scan");
  private static Catalogue live;

  @BeforeAll
  static void trainFirstModel() {
    live = TRAINER.train(DATA, Layouts.DEFAULT, Optional.empty(), 0.01, 1);
  }

  @Test
  void trainsEveryModelOfTheLayout() {
    assertThat(live.names()).isEqualTo(Layouts.DEFAULT.names());
    assertThat(live.classes()).isEqualTo(DATA.classes());
    assertThat(live.defaultEntry().scores().macroF1()).isGreaterThan(0.99);
    for (Catalogue.Entry entry : live.entries()) {
      List<Lut> tables = ((Cascade) entry.model()).tables();
      Lut last = tables.get(tables.size() - 1);
      assertThat(IntStream.range(0, last.outputs().length).map(last::output)).containsOnly(0, 1, 3);
    }
  }

  @Test
  void theSameSeedGivesTheSameTables() {
    assertThat(
            CatalogueFormat.encode(TRAINER.train(DATA, Layouts.DEFAULT, Optional.empty(), 0.01, 1)))
        .isEqualTo(CatalogueFormat.encode(live));
  }

  @Test
  void changesNoEntryWhileTheLiveModelServes() {
    Catalogue next = retrain(MadeUpTraffic.of(2, "normal", "flood", "absent", "scan"));

    assertThat(next.defaultEntry().model()).isSameAs(live.defaultEntry().model());
  }

  @Test
  void changesOnlyTheLastTableWhenThatIsEnough() {
    // The live model already tells these two apart, and they have only swapped names.
    Dataset swapped = MadeUpTraffic.of(2, "normal", "scan", "absent", "flood");
    var before = (Cascade) live.defaultEntry().model();

    Catalogue.Entry next = retrain(swapped).defaultEntry();

    var after = (Cascade) next.model();
    assertThat(next.scores().macroF1()).isGreaterThan(0.99);
    assertThat(after.quantisers()).isEqualTo(before.quantisers());
    assertThat(after.tables())
        .startsWith(before.tables().subList(0, before.tables().size() - 1).toArray(Lut[]::new));
  }

  @Test
  void learnsARareNewClassAndKeepsTheOldOnes() {
    String[] classes = {"normal", "flood", "absent", "scan", "reflection"};
    Dataset fresh = MadeUpTraffic.of(4, classes);

    Confusion after = fresh.confusion(retrain(MadeUpTraffic.of(3, classes)).defaultEntry().model());

    Confusion before = fresh.confusion(live.defaultEntry().model());
    assertThat(after.recall(4)).isGreaterThan(0.95);
    for (int old : new int[] {0, 1, 3}) {
      assertThat(after.f1(old)).isGreaterThan(before.f1(old) - 0.01);
    }
  }

  @Test
  void movesTheThresholdToKeepWithinTheFalseAlarmLimit() {
    Dataset overlapping = oneFeature(1.5);

    double free =
        TRAINER
            .train(overlapping, oneTable(), Optional.empty(), 1, 1)
            .defaultEntry()
            .scores()
            .falseAlarmRate();
    Catalogue limited = TRAINER.train(overlapping, oneTable(), Optional.empty(), 0.02, 1);

    assertThat(free).isGreaterThan(0.05);
    assertThat(limited.defaultEntry().scores().falseAlarmRate()).isLessThan(0.02);
    assertThat(overlapping.confusion(limited.defaultEntry().model()).recall(1)).isGreaterThan(0.1);
  }

  @Test
  void refusesAModelThatGivesEveryRowOneClass() {
    assertThatThrownBy(() -> TRAINER.train(oneFeature(0), oneTable(), Optional.empty(), 0, 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("gives every row the same class");
    assertThatThrownBy(() -> retrain(MadeUpTraffic.of(1, "normal", "absent")))
        .hasMessageContaining("only normal");
  }

  @Test
  void stopsWhenInterrupted() {
    var trainer = new NeuralTrainer(QUICK, (model, point) -> Thread.currentThread().interrupt());

    assertThatThrownBy(() -> trainer.train(DATA, Layouts.DEFAULT, Optional.empty(), 0.01, 1))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void addsThePapersModelsAndRetrainsThemInPlace() {
    var trainer =
        new NeuralTrainer(
            Yaml.parse(
                """
                recipe: paper
                lutPaper: {hidden: [16, 8], epochs: 8, learningRate: 0.02, features: [2, 5], fanIn: 3}
                pruningPaper: {rates: [0.4], patience: 2, epochs: 8, scaling: learned}
                """,
                TrainingSettings.class));
    Catalogue all = trainer.withPaperModels(live, Split.of(DATA, 0.1, 1), 0.01, 1);
    var papers =
        new Layout(CounterSettings.DEFAULT, "pruned40", all.layout().models().subList(2, 7));

    Catalogue again =
        trainer.train(
            MadeUpTraffic.of(2, "normal", "absent", "scan", "other", "flood"),
            papers,
            Optional.empty(),
            0.01,
            2);

    assertThat(all.names())
        .containsExactly("cascade", "single", "lut1x4", "lut3x4", "linear", "dense", "pruned40");
    assertThat(again.layout()).isEqualTo(papers);
    for (String name : List.of("lut3x4", "dense", "pruned40")) {
      assertThat(all.entry(name).orElseThrow().scores().accuracy()).as(name).isGreaterThan(0.95);
      assertThat(again.entry(name).orElseThrow().scores().accuracy()).as(name).isGreaterThan(0.95);
    }
  }

  @Test
  @Tag("extended")
  @EnabledOnOs(OS.LINUX)
  void memoryLevelsOffOver200Retrains() throws IOException {
    var trainer = new NeuralTrainer(Yaml.parse("lutra: {steps: 10}", TrainingSettings.class));
    long early = 0;
    for (int round = 1; round <= 200; round++) {
      trainer.train(
          MadeUpTraffic.of(round, "normal", "flood"), Layouts.DEFAULT, Optional.of(live), 1, round);
      early = round == 100 ? nativeMegabytes() : early;
    }
    long late = nativeMegabytes();
    System.out.println(
        "Megabytes outside the heap after 100 and 200 retrains: " + early + ", " + late);

    assertThat(late - early).isLessThan(64);
  }

  /** A full collection shrinks the heap, so what is left of the resident size is mostly native. */
  private static long nativeMegabytes() throws IOException {
    System.gc();
    long pages = Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
    return (pages * 4096 - Runtime.getRuntime().totalMemory()) >> 20;
  }

  private static Catalogue retrain(Dataset data) {
    return TRAINER.train(data, Layouts.DEFAULT.withOnlyDefault(), Optional.of(live), 0.01, 2);
  }

  private static Layout oneTable() {
    return new Layout(
        CounterSettings.DEFAULT,
        "one",
        List.of(CascadeShape.tree("one", List.of(new Input("x", 5, 32)), 2, 4)));
  }

  /** Two bell curves, {@code gap} standard deviations apart, or with no gap one value. */
  private static Dataset oneFeature(double gap) {
    var random = new Random(1);
    List<Dataset.Row> rows =
        IntStream.range(0, 20_000)
            .mapToObj(
                i ->
                    new Dataset.Row(
                        new int[] {
                          gap == 0 ? 0 : (int) (8 * (random.nextGaussian() + gap * (i % 2)) + 100)
                        },
                        i % 2,
                        1,
                        0))
            .toList();
    return new Dataset(List.of("x"), List.of("normal", "attack"), rows);
  }
}
