package io.lutra.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.data.Dataset;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Compression;
import io.lutra.model.Quantiser;
import io.lutra.model.RandomCascades;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.nd4j.linalg.activations.Activation;

/** The tables equal the quantised network on every input, and so on every key that can occur. */
class DistillationTest {
  private static final List<String> CLASSES = List.of("normal", "a", "b");

  @Property(seed = "21", tries = 30)
  void underThePapersRecipe(@ForAll long seed) {
    var trial = new Trial(new Random(seed));
    trial.check(
        run -> {
          CascadeNetwork network =
              LutPaperRecipe.network(run, trial.shape, trial.quantisers, List.of(16, 8));
          trial.practise(run, network);
          return network;
        });
  }

  @Property(seed = "22", tries = 30)
  void underLutrasRecipe(@ForAll long seed) {
    var trial = new Trial(new Random(seed));
    trial.check(
        run -> {
          List<Wire> wires = new ArrayList<>();
          trial
              .shape
              .inputs()
              .forEach(input -> wires.add(new Wire(Codebook.ordered(1 << input.bits()))));
          trial.shape.tables().stream().skip(1).forEach(table -> wires.add(new Wire(4)));
          wires.add(new Wire(CLASSES.size()));
          var network =
              new CascadeNetwork(
                  run,
                  trial.shape,
                  trial.quantisers,
                  wires,
                  new CascadeNetwork.Restraint(0.05, 0.2f));
          network.addBlocks(List.of(16), Activation.TANH);
          trial.practise(run, network);
          for (int[] ready = network.readyTables();
              ready.length > 0;
              ready = network.readyTables()) {
            Arrays.stream(ready).forEach(table -> network.chooseCodes(table, trial.coded));
            int[] rounded = trial.verdicts(run, network);
            Arrays.stream(ready).forEach(network::write);
            assertThat(trial.verdicts(run, network)).isEqualTo(rounded);
          }
          return network;
        });
  }

  private static final class Trial {
    final CascadeShape shape;
    final List<Quantiser> quantisers;
    final List<int[]> rows;
    final Examples coded;

    Trial(Random random) {
      shape = RandomCascades.shape(random);
      quantisers = RandomCascades.quantisers(shape, random);
      rows = RandomCascades.everyRow(shape);
      List<Examples.Example> examples = new ArrayList<>();
      for (int[] row : rows) {
        int[] codes =
            IntStream.range(0, row.length).map(i -> quantisers.get(i).code(row[i])).toArray();
        examples.add(new Examples.Example(codes, Arrays.stream(codes).sum() % CLASSES.size(), 1));
      }
      coded = new Examples(shape.features(), CLASSES.size(), examples);
    }

    void practise(Run run, CascadeNetwork network) {
      new Descent(run, "trial", Loss.CROSS_ENTROPY, coded, coded)
          .steps(network, 10, 64, done -> 0.03);
    }

    int[] verdicts(Run run, CascadeNetwork network) {
      Matrix scores = run.engine().inScratch(() -> network.scores(coded));
      return IntStream.range(0, rows.size()).map(row -> scores.best(row, 0)).toArray();
    }

    void check(Function<Run, CascadeNetwork> quantisedNetwork) {
      var data = new Dataset(shape.features(), CLASSES, List.of());
      int[] verdicts =
          Run.perform(
              new Split(data, data),
              1,
              1,
              Progress.SILENT,
              run -> {
                CascadeNetwork network = quantisedNetwork.apply(run);
                int[] ofNetwork = verdicts(run, network);
                Cascade tables = Compression.of(network.distil().apply(0));
                assertThat(
                        rows.stream()
                            .mapToInt(tables.classifier(shape.features())::classify)
                            .toArray())
                    .isEqualTo(ofNetwork);
                return ofNetwork;
              });
      // A network that gives one class would prove little.
      Statistics.collect(Arrays.stream(verdicts).distinct().count() > 1);
      Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 40));
    }
  }
}
