package io.lutra.training;

import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Compression;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import org.nd4j.linalg.activations.Activation;

/**
 * Lutra's way to train a cascade. The blocks first learn with free vectors between them, as a
 * teacher with no bottleneck. Then, level by level, each block's vectors are clustered into codes,
 * training goes on through the rounding, and the block is written out as a table.
 */
final class LutraRecipe {
  private static final int VECTOR_WIDTH = 8;
  private static final CascadeNetwork.Restraint RESTRAINT =
      new CascadeNetwork.Restraint(0.05, 0.2f);

  /** At the full rate, keys would keep hopping between codes. */
  private static final double ROUNDED_PACE = 0.15;

  /** A last table that starts afresh has few steps in which to learn its rare keys. */
  private static final double LONE_TABLE_PACE = 4;

  /** For choosing codes, and for a step of the last table, which has few keys. */
  private static final int LARGE_BATCH_ROWS = 4096;

  private static final int STEPS_A_POINT = 50;

  private final Run run;
  private final TrainingSettings.Lutra settings;
  private final CascadeShape shape;
  private final Examples real;
  private final Examples lessons;
  private final Examples heldOut;

  LutraRecipe(Run run, TrainingSettings.Lutra settings, CascadeShape shape) {
    this.run = run;
    this.settings = settings;
    this.shape = shape;
    var priors = new TrafficPriors(shape.features());
    real = Examples.of(run.split().training(), shape.features()).mapped(priors::blurred);
    lessons =
        Variations.addTo(real.withRareClassesRaised(), settings.variations(), run.random())
            .mapped(priors::blurred)
            .reweighted(label -> label == Catalogue.NORMAL_ID ? settings.falseAlarmCost() : 1);
    heldOut = Examples.of(run.split().heldOut(), shape.features());
  }

  Cascade train() {
    List<Quantiser> quantisers = Binning.learned(shape.inputs(), lessons);
    Examples coded = lessons.coded(quantisers);
    Descent descent = descent(coded, quantisers);
    CascadeNetwork network = network(quantisers, table -> new Wire(VECTOR_WIDTH));
    network.addBlocks(settings.hidden(), Activation.TANH);
    if (shape.tables().size() > 1) {
      phase(descent, network, "free vectors", settings.steps(), settings.batchRows(), 1);
    }
    for (int[] ready = network.readyTables(); ready.length > 0; ready = network.readyTables()) {
      Examples sample = new Sampler(coded, run.random()).batch(LARGE_BATCH_ROWS);

      Arrays.stream(ready).forEach(table -> network.chooseCodes(table, sample));
      phase(
          descent,
          network,
          "rounded to codes",
          settings.steps() / 2,
          settings.batchRows(),
          ROUNDED_PACE);
      Arrays.stream(ready).forEach(network::write);
    }
    phase(descent, network, "last table", settings.steps() / 2, LARGE_BATCH_ROWS, 1);
    return finish(network.distil());
  }

  /** Retrains only the last table of a live cascade, whose keys with no rows keep their class. */
  Cascade retrainLastTable(Cascade live) {
    int last = shape.tables().size() - 1;
    CascadeNetwork network =
        network(
            live.quantisers(),
            table -> new Wire(Codebook.unordered(1 << shape.tables().get(table).bits())));
    for (int table = 0; table < last; table++) {
      network.adopt(table, live.tables().get(table).outputs());
    }
    network.addBlocks(settings.hidden(), Activation.IDENTITY);
    Examples coded = lessons.coded(live.quantisers());
    descent(coded, live.quantisers())
        .steps(
            network,
            settings.steps() / 2,
            LARGE_BATCH_ROWS,
            done -> LONE_TABLE_PACE * settings.learningRate() * (1 - done));
    BitSet seen = network.lastKeys(coded);
    DoubleFunction<Cascade> retrained = network.distil();
    return Threshold.within(
        run.maxFalseAlarmRate(),
        real,
        headStart -> {
          Lut learnt = retrained.apply(headStart).tables().get(last);
          byte[] outputs = live.tables().get(last).outputs().clone();
          seen.stream().forEach(key -> outputs[key] = learnt.outputs()[key]);
          List<Lut> tables = new ArrayList<>(live.tables());
          tables.set(last, new Lut(outputs, live.tables().get(last).preloaded()));
          return new Cascade(shape, live.quantisers(), tables);
        });
  }

  private Cascade finish(DoubleFunction<Cascade> distilled) {
    return Compression.of(Threshold.within(run.maxFalseAlarmRate(), real, distilled));
  }

  private Descent descent(Examples coded, List<Quantiser> quantisers) {
    return new Descent(run, shape.name(), Loss.CROSS_ENTROPY, coded, heldOut.coded(quantisers));
  }

  private CascadeNetwork network(List<Quantiser> quantisers, IntFunction<Wire> innerWire) {
    List<Wire> wires = new ArrayList<>();
    for (int input = 0; input < quantisers.size(); input++) {
      int codes = quantisers.get(input).usedCodes().length();
      wires.add(
          new Wire(real.isUnordered(input) ? Codebook.unordered(codes) : Codebook.ordered(codes)));
    }
    for (int table = 0; table < shape.tables().size() - 1; table++) {
      wires.add(innerWire.apply(table));
    }
    wires.add(new Wire(real.classes()));
    return new CascadeNetwork(run, shape, quantisers, wires, RESTRAINT);
  }

  /** The rate climbs over the first twentieth of a phase, and then falls to nothing. */
  private void phase(
      Descent descent, Learner network, String name, int steps, int batchRows, double pace) {
    double peak = pace * settings.learningRate();
    for (int step = 0; step < steps; step += STEPS_A_POINT) {
      int first = step;
      int count = Math.min(STEPS_A_POINT, steps - step);
      descent.steps(
          network,
          count,
          batchRows,
          part -> {
            double done = (first + part * count) / steps;
            return peak * Math.min(20 * done, Math.min(1, 1.5 * (1 - done)));
          });
      descent.report(network, name);
    }
  }
}
