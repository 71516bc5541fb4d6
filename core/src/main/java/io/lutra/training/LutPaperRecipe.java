package io.lutra.training;

import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Compression;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.List;
import org.nd4j.linalg.activations.Activation;

/**
 * The recipe of Paolini et al. (2024): each block reads its inputs as numbers and gives one number,
 * DoReFa quantisers stand between the blocks from the first step, and Adam trains them together.
 */
final class LutPaperRecipe {
  private LutPaperRecipe() {}

  static Cascade train(Run run, TrainingSettings.LutPaper settings, CascadeShape shape) {
    Examples examples = Examples.of(run.split().training(), shape.features());
    List<Quantiser> quantisers = Binning.scaled(shape.inputs(), examples, settings.scaling());
    CascadeNetwork network = network(run, shape, quantisers, settings.hidden());
    Examples heldOut = Examples.of(run.split().heldOut(), shape.features()).coded(quantisers);
    var descent =
        new Descent(run, shape.name(), Loss.CROSS_ENTROPY, examples.coded(quantisers), heldOut);
    int steps = run.split().stepsAnEpoch(settings.epochRows(), settings.batchRows());
    int epochsAPoint = Math.max(1, settings.epochs() / 10);
    for (int epoch = 1; epoch <= settings.epochs(); epoch++) {
      descent.steps(network, steps, settings.batchRows(), done -> settings.learningRate());
      if (epoch % epochsAPoint == 0) {
        descent.report(network, "quantisation-aware");
      }
    }
    return Compression.of(Threshold.within(run.maxFalseAlarmRate(), examples, network.distil()));
  }

  static CascadeNetwork network(
      Run run, CascadeShape shape, List<Quantiser> quantisers, List<Integer> hidden) {
    List<Wire> wires = new ArrayList<>();
    for (int wire = 0; wire < shape.inputs().size() + shape.tables().size() - 1; wire++) {
      wires.add(new Wire(Codebook.levels(shape.wireBits(wire))));
    }
    wires.add(new Wire(run.split().training().classes().size()));
    var network = new CascadeNetwork(run, shape, quantisers, wires, CascadeNetwork.Restraint.NONE);
    network.addBlocks(hidden, Activation.TANH);
    return network;
  }
}
