package io.lutra.training;

import com.google.common.primitives.Floats;
import io.lutra.model.Input;
import io.lutra.model.NetworkShape;
import io.lutra.model.NetworkShape.Mask;
import io.lutra.training.Block.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The masks of integer networks. */
final class Pruning {
  private Pruning() {}

  static NetworkShape dense(
      String name, List<Input> inputs, int fractionBits, List<Integer> units) {
    List<Mask> masks = new ArrayList<>();
    int width = inputs.size();
    for (int count : units) {
      masks.add(new Mask(Collections.nCopies(count, "1".repeat(width))));
      width = count;
    }
    return new NetworkShape(name, inputs, fractionBits, masks);
  }

  /** In each layer, keeps the weights whose size is above the {@code rate} percentile. */
  static NetworkShape pruned(NetworkShape dense, List<Weights> trained, double rate) {
    List<Mask> masks = new ArrayList<>();
    for (int layer = 0; layer < trained.size(); layer++) {
      float[][] weights = trained.get(layer).weights();
      double bar = percentile(Floats.concat(weights), rate);
      // Spare outputs have no weights to judge by, and stay whole for a class yet to come.
      List<String> rows = new ArrayList<>(dense.layers().get(layer).rows());
      for (int unit = 0; unit < weights.length; unit++) {
        var row = new StringBuilder();
        for (float weight : weights[unit]) {
          row.append(Math.abs(weight) > bar ? '1' : '0');
        }
        rows.set(unit, row.toString());
      }
      masks.add(new Mask(rows));
    }
    return new NetworkShape(nameAt(rate), dense.inputs(), dense.fractionBits(), masks);
  }

  static String nameAt(double rate) {
    return "pruned" + Math.round(100 * rate);
  }

  /** Interpolates between neighbours, so the median of 2, 3, 4 and 5 is 3.5. */
  static double percentile(float[] weights, double rate) {
    double[] sizes = Floats.asList(weights).stream().mapToDouble(Math::abs).sorted().toArray();
    double at = rate * (sizes.length - 1);
    int below = (int) at;
    return sizes[below]
        + (at - below) * (sizes[Math.min(below + 1, sizes.length - 1)] - sizes[below]);
  }

  /** The masks as ones and zeros, for a network that trains only its first {@code outputs}. */
  static List<Weights> asWeights(NetworkShape shape, int outputs) {
    List<Weights> layers = new ArrayList<>();
    for (Mask mask : shape.layers()) {
      int units = layers.size() == shape.layers().size() - 1 ? outputs : mask.units();
      var kept = new Weights(new float[units][mask.rows().get(0).length()], new float[units]);
      Arrays.fill(kept.biases(), 1);
      for (int unit = 0; unit < units; unit++) {
        for (int input = 0; input < kept.weights()[unit].length; input++) {
          kept.weights()[unit][input] = mask.connected(unit, input) ? 1 : 0;
        }
      }
      layers.add(kept);
    }
    return layers;
  }
}
