package io.lutra.pipeline;

import io.lutra.feature.Feature;
import io.lutra.model.Input;
import io.lutra.model.Quantiser;
import io.lutra.model.Shape;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Quantisers as range tables, which every kind of model starts with. */
final class Bins {
  private Bins() {}

  static List<TableSpec> tables(Shape shape) {
    return IntStream.range(0, shape.inputs().size()).mapToObj(i -> table(shape, i)).toList();
  }

  private static TableSpec table(Shape shape, int index) {
    Input input = shape.inputs().get(index);
    Feature feature = Feature.named(input.feature()).orElseThrow();
    return ModelNames.table(
        shape.name(),
        ModelNames.numbered("bins", index),
        List.of(new Field(feature.column(), TableSpec.Kind.RANGE, feature.bits())),
        List.of(new Parameter("code", input.bits())),
        input.maxRanges());
  }

  static List<TableEntry> entries(List<TableSpec> tables, List<Quantiser> quantisers, Match bank) {
    var entries = new ArrayList<TableEntry>();
    for (int input = 0; input < tables.size(); input++) {
      TableSpec table = tables.get(input);
      int[] starts = quantisers.get(input).starts();
      int[] codes = quantisers.get(input).codes();
      long max = table.fields().get(1).maxValue();
      for (int i = 0; i < starts.length; i++) {
        long low = i == 0 ? 0 : Math.max(0, starts[i]);
        long high = i + 1 == starts.length ? max : Math.min(max, starts[i + 1] - 1L);
        if (low <= high) {
          entries.add(
              new TableEntry(
                  table.key(bank, new Match.Range(low, high)), table.action().call(codes[i])));
        }
      }
    }
    return entries;
  }
}
