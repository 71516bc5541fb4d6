package io.lutra.model;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Small cascades of any form, whose every input can be tried. */
public final class RandomCascades {
  /** Each feature's values run from 0 up to this. */
  public static final int VALUES = 5;

  private RandomCascades() {}

  /** Two to four inputs, and tables that may share a source. */
  public static CascadeShape shape(Random random) {
    List<Input> inputs =
        IntStream.range(0, 2 + random.nextInt(3))
            .mapToObj(i -> new Input("x" + i, 1 + random.nextInt(3), 8))
            .toList();
    List<CascadeShape.Table> tables = new ArrayList<>();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      int wires = inputs.size() + tables.size();
      List<Integer> sources =
          IntStream.concat(IntStream.of(wires - 1), random.ints(1 + random.nextInt(2), 0, wires))
              .distinct()
              .boxed()
              .toList();
      tables.add(
          new CascadeShape.Table(sources, left == 1 ? Layout.CLASS_BITS : 1 + random.nextInt(3)));
    }
    return new CascadeShape("random", inputs, tables);
  }

  public static List<Quantiser> quantisers(CascadeShape shape, Random random) {
    return shape.inputs().stream()
        .map(
            input ->
                new Quantiser(
                    IntStream.range(0, VALUES).toArray(),
                    random.ints(VALUES, 0, 1 << input.bits()).toArray()))
        .toList();
  }

  /** Few distinct outputs, so that there are codes to merge. */
  static Cascade cascade(Random random) {
    CascadeShape shape = shape(random);
    List<Lut> tables = new ArrayList<>();
    for (int table = 0; table < shape.tables().size(); table++) {
      byte[] outputs = new byte[1 << shape.keyBits(table)];
      int rarity = 1 + random.nextInt(6);
      for (int key = 0; key < outputs.length; key++) {
        outputs[key] =
            (byte)
                (random.nextInt(rarity) == 0
                    ? random.nextInt(1 << shape.tables().get(table).bits())
                    : 1);
      }
      tables.add(new Lut(outputs, Lut.NONE));
    }
    return new Cascade(shape, quantisers(shape, random), tables);
  }

  public static List<int[]> everyRow(CascadeShape shape) {
    List<Integer> values = IntStream.range(0, VALUES).boxed().toList();
    return Lists.cartesianProduct(shape.inputs().stream().map(input -> values).toList()).stream()
        .map(Ints::toArray)
        .toList();
  }
}
