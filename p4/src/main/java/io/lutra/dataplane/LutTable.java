package io.lutra.dataplane;

import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cascade's lookup table, indexed by its fields joined end to end. It stores no keys. */
final class LutTable extends Table {
  /** An output plus one, or zero where there is no entry. */
  private final char[] cells;

  LutTable(TableSpec spec) {
    super(spec);
    cells = new char[spec.size()];
  }

  int output(int index, int onMiss) {
    int cell = cells[index];
    return cell == 0 ? onMiss : cell - 1;
  }

  private int index(TableEntry.Key key) {
    int index = 0;
    for (TableSpec.Field field : spec.fields()) {
      index = index << field.bits() | (int) key.exact(field.name());
    }
    return index;
  }

  @Override
  boolean contains(TableEntry.Key key) {
    return cells[index(key)] != 0;
  }

  @Override
  void store(TableEntry.Key key, @Nullable Call call) {
    String output = spec.action().parameters().get(0).name();
    cells[index(key)] = call == null ? 0 : (char) (call.argument(output) + 1);
  }

  @Override
  List<TableEntry> entries() {
    Call[] calls =
        IntStream.range(0, 1 << spec.action().parameters().get(0).bits())
            .mapToObj(output -> spec.action().call(output))
            .toArray(Call[]::new);
    var entries = new ArrayList<TableEntry>();
    Match[] matches = new Match[spec.fields().size()];
    for (int index = 0; index < cells.length; index++) {
      if (cells[index] != 0) {
        for (int i = matches.length - 1, rest = index; i >= 0; i--) {
          TableSpec.Field field = spec.fields().get(i);
          matches[i] = new Match.Exact(rest & field.maxValue());
          rest >>= field.bits();
        }
        entries.add(new TableEntry(spec.key(matches), calls[cells[index] - 1]));
      }
    }
    return entries;
  }
}
