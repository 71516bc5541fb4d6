package io.lutra.dataplane;

import com.google.common.primitives.Ints;
import io.lutra.pipeline.NetworkTables;
import java.util.Arrays;

final class NetworkStage extends ModelStage {
  private record Unit(CompiledTable<int[]> table, int[] inputs) {
    int sum(int bank, int[] values) {
      int[] biasAndWeights = table.view(bank);
      int sum = biasAndWeights.length == 0 ? 0 : biasAndWeights[0];
      for (int i = 1; i < biasAndWeights.length; i++) {
        sum += biasAndWeights[i] * values[inputs[i - 1]];
      }
      return sum;
    }
  }

  private final Unit[][] layers;
  private final int[] codes;
  private final int[][] outputs;
  private final int fractionBits;

  NetworkStage(NetworkTables network) {
    super(network);
    layers =
        network.layers().stream()
            .map(layer -> layer.stream().map(NetworkStage::unit).toArray(Unit[]::new))
            .toArray(Unit[][]::new);
    Arrays.stream(layers).flatMap(Arrays::stream).map(Unit::table).forEach(tables::add);
    codes = new int[network.bins().size()];
    outputs = Arrays.stream(layers).map(layer -> new int[layer.length]).toArray(int[][]::new);
    fractionBits = network.shape().fractionBits();
  }

  private static Unit unit(NetworkTables.Unit unit) {
    return new Unit(CompiledTable.ofArguments(unit.table()), Ints.toArray(unit.inputs()));
  }

  @Override
  int classify(int[] features, int bank) {
    quantise(features, bank, codes);
    int[] values = codes;
    for (int layer = 0; layer < layers.length; layer++) {
      boolean hidden = layer < layers.length - 1;
      for (int unit = 0; unit < layers[layer].length; unit++) {
        int sum = layers[layer][unit].sum(bank, values);
        outputs[layer][unit] = hidden ? Math.max(0, sum) >> fractionBits : sum;
      }
      values = outputs[layer];
    }
    return Ints.indexOf(values, Ints.max(values));
  }
}
