package io.lutra.dataplane;

import com.google.common.primitives.Ints;
import io.lutra.pipeline.CascadeTables;
import java.util.List;
import java.util.stream.IntStream;

final class CascadeStage extends ModelStage {
  private final CompiledTable<int[]> preload;
  private final LutTable[] luts;
  private final int[][] keyWires;
  private final int[] wireBits;
  private final int[] wires;

  CascadeStage(CascadeTables cascade) {
    super(cascade);
    preload = CompiledTable.ofArguments(cascade.preload());
    luts = cascade.luts().stream().map(LutTable::new).toArray(LutTable[]::new);
    tables.add(preload);
    tables.addAll(List.of(luts));
    keyWires =
        IntStream.range(0, luts.length)
            .mapToObj(lut -> Ints.toArray(cascade.keyWires(lut)))
            .toArray(int[][]::new);
    wires = new int[cascade.bins().size() + luts.length];
    wireBits = IntStream.range(0, wires.length).map(cascade.shape()::wireBits).toArray();
  }

  @Override
  int classify(int[] features, int bank) {
    quantise(features, bank, wires);
    int[] preloaded = preload.view(bank);
    int firstOutput = wires.length - luts.length;
    for (int lut = 0; lut < luts.length; lut++) {
      int index = bank;
      for (int wire : keyWires[lut]) {
        index = index << wireBits[wire] | wires[wire];
      }
      wires[firstOutput + lut] =
          luts[lut].output(index, preloaded.length == 0 ? 0 : preloaded[lut]);
    }
    return wires[wires.length - 1];
  }
}
