package io.lutra.dataplane;

import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A small table. Packets read an immutable view of one bank, which the first packet after a write
 * to that bank compiles. So filling the idle bank costs packets nothing.
 */
final class CompiledTable<V> extends Table {
  private final Map<TableEntry.Key, Call> calls = new LinkedHashMap<>();
  private final AtomicReferenceArray<@Nullable V> views = new AtomicReferenceArray<>(2);
  private final Function<List<TableEntry>, V> compiler;

  /**
   * @param compiler is given one bank's entries, the highest priority first
   */
  CompiledTable(TableSpec spec, Function<List<TableEntry>, V> compiler) {
    super(spec);
    this.compiler = compiler;
  }

  /** A table whose only key is the bank. Its view is the entry's arguments, or empty on a miss. */
  static CompiledTable<int[]> ofArguments(TableSpec spec) {
    return new CompiledTable<>(
        spec, bank -> bank.isEmpty() ? new int[0] : bank.get(0).call().values(spec.action()));
  }

  V view(int bank) {
    V view = views.get(bank);
    return view == null ? compile(bank) : view;
  }

  private synchronized V compile(int bank) {
    V view =
        compiler.apply(
            entries().stream()
                .filter(entry -> bankOf(entry.key()) == bank)
                .sorted(Comparator.comparingInt(entry -> -entry.key().priority()))
                .toList());
    views.set(bank, view);
    return view;
  }

  /** The first field: the bank, or the live table's one bit. */
  private int bankOf(TableEntry.Key key) {
    return (int) key.exact(spec.fields().get(0).name());
  }

  @Override
  boolean contains(TableEntry.Key key) {
    return calls.containsKey(key);
  }

  @Override
  void store(TableEntry.Key key, @Nullable Call call) {
    calls.compute(key, (same, old) -> call);
    views.set(bankOf(key), null);
  }

  @Override
  List<TableEntry> entries() {
    return calls.entrySet().stream().map(e -> new TableEntry(e.getKey(), e.getValue())).toList();
  }
}
