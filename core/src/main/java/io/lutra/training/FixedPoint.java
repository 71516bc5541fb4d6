package io.lutra.training;

import io.lutra.model.Catalogue;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.IntegerNetwork.Layer;
import io.lutra.model.NetworkShape;
import io.lutra.model.Quantiser;
import io.lutra.training.Block.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The pruning paper's equations 5 to 8: a weight becomes int(w * 2^k), a bias int(b * 2^2k), and an
 * input's code is already int(x * 2^k). A layer that could overflow is halved until it cannot,
 * which ReLU and the choice of the greatest output do not notice.
 */
final class FixedPoint {
  private FixedPoint() {}

  static IntegerNetwork convert(
      NetworkShape shape,
      List<Quantiser> quantisers,
      List<Weights> trained,
      double normalHeadStart) {
    double one = 1 << shape.fractionBits();
    double[] largest =
        shape.inputs().stream().mapToDouble(input -> (1 << input.bits()) - 1).toArray();
    double inputScale = one;
    List<Layer> layers = new ArrayList<>();
    for (int i = 0; i < trained.size(); i++) {
      float[][] weights = trained.get(i).weights();
      float[] biases = trained.get(i).biases().clone();
      if (i == trained.size() - 1) {
        biases[Catalogue.NORMAL_ID] += (float) normalHeadStart;
      }
      double[] sums = new double[weights.length];
      double weightScale = one;
      for (int unit = 0; unit < weights.length; unit++) {
        sums[unit] = Math.abs(biases[unit]) * inputScale;
        for (int input = 0; input < largest.length; input++) {
          sums[unit] += Math.abs(weights[unit][input]) * largest[input];
          weightScale = halvedToFit(weightScale, Math.abs(weights[unit][input]), Short.MAX_VALUE);
        }
        weightScale = halvedToFit(weightScale, sums[unit], IntegerNetwork.MAX_SUM - 1);
      }
      layers.add(
          truncated(
              new Weights(weights, biases),
              shape.layers().get(i).units(),
              weightScale,
              inputScale));
      double outputScale = weightScale / one;
      largest = Arrays.stream(sums).map(sum -> sum * outputScale).toArray();
      inputScale *= outputScale;
    }
    return new IntegerNetwork(shape, quantisers, layers);
  }

  private static double halvedToFit(double scale, double size, long limit) {
    double fitting = scale;
    while (fitting * size > limit) {
      fitting /= 2;
    }
    return fitting;
  }

  private static Layer truncated(Weights layer, int units, double weightScale, double inputScale) {
    int[][] weights = new int[units][layer.weights()[0].length];
    int[] biases = new int[units];
    // An output that was not trained must never be the greatest.
    Arrays.fill(biases, (int) -IntegerNetwork.MAX_SUM);
    for (int unit = 0; unit < layer.biases().length; unit++) {
      float[] row = layer.weights()[unit];
      Arrays.setAll(weights[unit], input -> (int) (row[input] * weightScale));
      biases[unit] = (int) (layer.biases()[unit] * weightScale * inputScale);
    }
    return new Layer(weights, biases);
  }
}
