package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.stream.IntStream;

/** A cascade of networks distilled into lookup tables. */
public record Cascade(CascadeShape shape, List<Quantiser> quantisers, List<Lut> tables)
    implements Model {

  public Cascade {
    quantisers = List.copyOf(quantisers);
    tables = List.copyOf(tables);
    InputCodes.checkFit(shape, quantisers);
    require(
        tables.size() == shape.tables().size(), "%s has the wrong number of tables", shape.name());
    for (int i = 0; i < tables.size(); i++) {
      Lut table = tables.get(i);
      int outputLimit = 1 << shape.tables().get(i).bits();
      require(
          table.outputs().length == 1 << shape.keyBits(i)
              && table.preloaded() >= Lut.NONE
              && table.preloaded() < outputLimit
              && IntStream.range(0, table.outputs().length)
                  .allMatch(key -> table.output(key) < outputLimit),
          "%s: table %d does not fit its shape",
          shape.name(),
          i);
    }
  }

  @Override
  public Classifier classifier(List<String> columns) {
    return classifier(columns, new int[quantisers.size() + tables.size()]);
  }

  /** A classifier that leaves each wire's code in {@code wires}. */
  Classifier classifier(List<String> columns, int[] wires) {
    var inputs = new InputCodes(this, columns);
    int firstTable = quantisers.size();
    int[] wireBits = IntStream.range(0, wires.length).map(shape::wireBits).toArray();
    int[][] sources =
        shape.tables().stream().map(t -> Ints.toArray(t.sources())).toArray(int[][]::new);
    Lut[] luts = tables.toArray(Lut[]::new);
    return row -> {
      inputs.fill(row, wires);
      for (int table = 0; table < luts.length; table++) {
        int key = 0;
        for (int source : sources[table]) {
          key = key << wireBits[source] | wires[source];
        }
        wires[firstTable + table] = luts[table].output(key);
      }
      return wires[wires.length - 1];
    };
  }

  /** Ranges, table entries, and the one entry that preloads the commonest outputs. */
  @Override
  public int tableEntries() {
    return quantisers.stream().mapToInt(Quantiser::ranges).sum()
        + tables.stream().mapToInt(Lut::entries).sum()
        + 1;
  }
}
