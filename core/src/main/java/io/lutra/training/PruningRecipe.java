package io.lutra.training;

import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.NetworkShape;
import io.lutra.model.Quantiser;
import io.lutra.training.Block.Weights;
import java.util.ArrayList;
import java.util.List;
import org.nd4j.linalg.activations.Activation;

/**
 * The pruning paper's recipe: train a dense network until its held-out accuracy stops rising, prune
 * it, train again under the mask, and convert it to fixed point.
 */
final class PruningRecipe {
  private final Run run;
  private final TrainingSettings.PruningPaper settings;
  private final Examples examples;
  private final List<Quantiser> quantisers;

  PruningRecipe(Run run, TrainingSettings.PruningPaper settings, List<Input> inputs) {
    this.run = run;
    this.settings = settings;
    examples = Examples.of(run.split().training(), inputs.stream().map(Input::feature).toList());
    quantisers = Binning.scaled(inputs, examples, settings.scaling());
  }

  /** Trains a network whose masks the layout has already fixed. */
  IntegerNetwork train(NetworkShape shape) {
    return train(shape, Loss.CROSS_ENTROPY);
  }

  IntegerNetwork train(NetworkShape shape, Loss loss) {
    var network = new Network(shape, loss);
    network.block.prune(Pruning.asWeights(shape, network.classes));
    network.fit("under the layout's masks");
    return network.toFixedPoint(shape);
  }

  /** Trains the dense network, and then from it one that is pruned at each of the rates. */
  List<IntegerNetwork> trainAndPrune(NetworkShape dense, List<Double> rates) {
    var parent = new Network(dense, Loss.CROSS_ENTROPY);
    List<Progress.Point> denseCurve = parent.fit("dense");
    List<IntegerNetwork> networks = new ArrayList<>(List.of(parent.toFixedPoint(dense)));
    for (double rate : rates) {
      NetworkShape shape = Pruning.pruned(dense, parent.block.weights(), rate);
      denseCurve.forEach(point -> run.progress().reached(shape.name(), point));
      var child = new Network(shape, Loss.CROSS_ENTROPY);
      child.descent.continueFrom(parent.descent);
      child.block.setWeights(parent.block.weights());
      child.block.prune(Pruning.asWeights(shape, child.classes));
      child.fit("pruned");
      networks.add(child.toFixedPoint(shape));
    }
    return networks;
  }

  private final class Network implements Learner {
    private final int classes;
    private final float codeScale;
    private final Block block;
    private final Descent descent;

    Network(NetworkShape shape, Loss loss) {
      List<Integer> units = shape.layers().stream().map(NetworkShape.Mask::units).toList();
      classes = Math.min(examples.classes(), units.get(units.size() - 1));
      codeScale = 1f / (1 << shape.fractionBits());
      List<Integer> widths =
          Block.widths(quantisers.size(), units.subList(0, units.size() - 1), classes);
      block = new Block(run.engine(), widths, Activation.IDENTITY, run.random());
      startUnitsAlive();
      Examples heldOut = Examples.of(run.split().heldOut(), examples.features());
      descent = new Descent(run, shape.name(), loss, teachable(examples), teachable(heldOut));
    }

    /** Inputs are never negative, so without a bias half of so few units would never fire. */
    private void startUnitsAlive() {
      List<Weights> layers = block.weights();
      Weights first = layers.get(0);
      for (int unit = 0; unit < first.biases().length; unit++) {
        for (float weight : first.weights()[unit]) {
          first.biases()[unit] -= weight / 2;
        }
      }
      block.setWeights(layers);
    }

    /** A class that came after the layout was fixed may have no output. */
    private Examples teachable(Examples all) {
      List<Examples.Example> rows =
          all.rows().stream().filter(row -> row.label() < classes).toList();
      return all.with(rows).coded(quantisers);
    }

    /** Stops early, and goes back to the best epoch. */
    List<Progress.Point> fit(String phase) {
      int steps = run.split().stepsAnEpoch(settings.epochRows(), settings.batchRows());
      List<Progress.Point> curve = new ArrayList<>();
      List<Weights> best = block.weights();
      double bestAccuracy = -1;
      for (int epoch = 0, bestEpoch = 0;
          epoch < settings.epochs() && epoch - bestEpoch <= settings.patience();
          epoch++) {
        descent.steps(this, steps, settings.batchRows(), done -> settings.learningRate());
        curve.add(descent.mark(this, phase));
        if (curve.get(epoch).heldOutAccuracy() > bestAccuracy) {
          bestAccuracy = curve.get(epoch).heldOutAccuracy();
          bestEpoch = epoch;
          best = block.weights();
        }
      }
      block.setWeights(best);
      return curve;
    }

    IntegerNetwork toFixedPoint(NetworkShape shape) {
      List<Weights> weights = block.weights();
      return Threshold.within(
          run.maxFalseAlarmRate(),
          examples,
          headStart -> FixedPoint.convert(shape, quantisers, weights, headStart));
    }

    @Override
    public Matrix scores(Examples batch) {
      var inputs = new Matrix(batch.size(), quantisers.size());
      for (int row = 0; row < batch.size(); row++) {
        int[] codes = batch.rows().get(row).values();
        for (int input = 0; input < codes.length; input++) {
          inputs.set(row, input, codes[input] * codeScale);
        }
      }
      return block.forward(inputs);
    }

    @Override
    public void learn(Matrix errors, double rate) {
      block.backward(errors, rate, 0);
    }
  }
}
