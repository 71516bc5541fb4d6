package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import java.util.Arrays;
import java.util.List;

/**
 * A fixed-point network. Its inputs are the quantisers' codes. A hidden unit is max(0, sum) shifted
 * right by the fraction bits, and the class is the first output with the greatest sum.
 */
public record IntegerNetwork(NetworkShape shape, List<Quantiser> quantisers, List<Layer> layers)
    implements Model {

  /** No sum passes this, so the difference of any two fits 32 signed bits. */
  public static final long MAX_SUM = (1L << 30) - 1;

  /**
   * @param weights by unit and then by input; 16 signed bits each, and zero where pruned
   */
  public record Layer(int[][] weights, int[] biases) {}

  public IntegerNetwork {
    quantisers = List.copyOf(quantisers);
    layers = List.copyOf(layers);
    InputCodes.checkFit(shape, quantisers);
    require(
        layers.size() == shape.layers().size(), "%s has the wrong number of layers", shape.name());
    long[] largest = shape.inputs().stream().mapToLong(input -> (1L << input.bits()) - 1).toArray();
    for (int i = 0; i < layers.size(); i++) {
      largest = checkedLargestOutputs(shape, shape.layers().get(i), layers.get(i), largest);
    }
  }

  private static long[] checkedLargestOutputs(
      NetworkShape shape, NetworkShape.Mask mask, Layer layer, long[] largestInputs) {
    require(
        layer.weights().length == mask.units()
            && layer.biases().length == mask.units()
            && Arrays.stream(layer.weights()).allMatch(row -> row.length == largestInputs.length),
        "%s: a layer does not fit its shape",
        shape.name());
    long[] largest = new long[mask.units()];
    for (int unit = 0; unit < largest.length; unit++) {
      long sum = Math.abs((long) layer.biases()[unit]);
      for (int input = 0; input < largestInputs.length; input++) {
        int weight = layer.weights()[unit][input];
        require(weight == (short) weight, "%s: a weight needs more than 16 bits", shape.name());
        require(
            weight == 0 || mask.connected(unit, input), "%s: a pruned weight is set", shape.name());
        sum += Math.abs(weight) * largestInputs[input];
      }
      require(sum <= MAX_SUM, "%s: a sum could overflow", shape.name());
      largest[unit] = sum >> shape.fractionBits();
    }
    return largest;
  }

  @Override
  public Classifier classifier(List<String> columns) {
    return classifier(columns, newOutputs());
  }

  int[][] newOutputs() {
    return layers.stream().map(layer -> new int[layer.biases().length]).toArray(int[][]::new);
  }

  /** A classifier that leaves each layer's values in {@code outputs}. */
  Classifier classifier(List<String> columns, int[][] outputs) {
    var inputs = new InputCodes(this, columns);
    int[] codes = new int[quantisers.size()];
    return row -> {
      inputs.fill(row, codes);
      int[] values = codes;
      for (int i = 0; i < outputs.length; i++) {
        apply(layers.get(i), values, outputs[i], i < outputs.length - 1);
        values = outputs[i];
      }
      int best = 0;
      for (int unit = 1; unit < values.length; unit++) {
        best = values[unit] > values[best] ? unit : best;
      }
      return best;
    };
  }

  private void apply(Layer layer, int[] in, int[] out, boolean hidden) {
    for (int unit = 0; unit < out.length; unit++) {
      int sum = layer.biases()[unit];
      for (int input = 0; input < in.length; input++) {
        sum += layer.weights()[unit][input] * in[input];
      }
      out[unit] = hidden ? Math.max(0, sum) >> shape.fractionBits() : sum;
    }
  }

  /** Ranges, and one entry of weights for each unit. */
  @Override
  public int tableEntries() {
    return quantisers.stream().mapToInt(Quantiser::ranges).sum()
        + layers.stream().mapToInt(layer -> layer.biases().length).sum();
  }
}
