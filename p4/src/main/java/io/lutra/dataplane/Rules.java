package io.lutra.dataplane;

import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.List;
import java.util.function.ToIntFunction;

/** One bank of a table of exact and ternary fields, searched in order of priority. */
final class Rules {
  static final int MISS = -1;

  private final int width;
  private final long[] values;
  private final long[] masks;
  private final int[] results;

  static CompiledTable<Rules> table(TableSpec spec, ToIntFunction<TableEntry.Call> result) {
    List<TableSpec.Field> fields = spec.fields().subList(1, spec.fields().size());
    return new CompiledTable<>(spec, bank -> new Rules(fields, bank, result));
  }

  Rules(
      List<TableSpec.Field> fields,
      List<TableEntry> entries,
      ToIntFunction<TableEntry.Call> result) {
    width = fields.size();
    values = new long[width * entries.size()];
    masks = new long[values.length];
    results = entries.stream().map(TableEntry::call).mapToInt(result).toArray();
    for (int i = 0; i < values.length; i++) {
      Match match = entries.get(i / width).key().matches().get(fields.get(i % width).name());
      if (match instanceof Match.Ternary ternary) {
        values[i] = ternary.value();
        masks[i] = ternary.mask();
      } else if (match instanceof Match.Exact exact) {
        values[i] = exact.value();
        masks[i] = -1;
      }
    }
  }

  /** The result of the first rule that the leading values of {@code key} match, or a miss. */
  int find(long[] key) {
    for (int rule = 0; rule < results.length; rule++) {
      int field = 0;
      for (int at = rule * width; field < width && (key[field] & masks[at]) == values[at]; at++) {
        field++;
      }
      if (field == width) {
        return results[rule];
      }
    }
    return MISS;
  }
}
