package io.lutra.p4runtime.sink;

import static io.lutra.input.BadInputException.require;

import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one bank holds, by table. It is always keyed as bank 0, so that either bank of any switch
 * can be compared with it. Switches share instances, which are never changed.
 */
record Bank(Map<String, Map<TableEntry.Key, Call>> tables) {
  /** What turns one bank into another. The entries are keyed as bank 0. */
  record Changes(List<TableEntry> deletes, List<TableEntry> modifies, List<TableEntry> inserts) {}

  static Bank of(Collection<TableEntry> entries, int bank) {
    Map<String, Map<TableEntry.Key, Call>> tables = new HashMap<>();
    for (TableEntry entry : entries) {
      if (entry.key().bank() == bank) {
        tables
            .computeIfAbsent(entry.table(), table -> new HashMap<>())
            .put(inBank(entry.key(), 0), entry.call());
      }
    }
    return new Bank(tables);
  }

  static TableEntry.Key inBank(TableEntry.Key key, int bank) {
    if (key.bank() == bank) {
      return key;
    }
    var matches = new HashMap<>(key.matches());
    matches.put(TableSpec.BANK.name(), new Match.Exact(bank));
    return new TableEntry.Key(key.table(), matches, key.priority());
  }

  Changes changesTo(Bank wanted) {
    var changes = new Changes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    tables.forEach(
        (table, held) -> {
          Map<TableEntry.Key, Call> kept = wanted.table(table);
          held.forEach(
              (key, call) -> {
                if (!kept.containsKey(key)) {
                  changes.deletes.add(new TableEntry(key, call));
                }
              });
        });
    wanted.tables.forEach(
        (table, entries) -> {
          Map<TableEntry.Key, Call> held = table(table);
          entries.forEach(
              (key, call) -> {
                Call old = held.get(key);
                if (!call.equals(old)) {
                  (old == null ? changes.inserts : changes.modifies).add(new TableEntry(key, call));
                }
              });
        });
    return changes;
  }

  /** Refuses entries that would leave a table no room for its other bank. */
  void requireFits(Schema schema) {
    tables.forEach(
        (table, entries) ->
            require(
                2L * entries.size() <= schema.table(table).size(),
                "the model does not fit: %s needs %d entries in each of two banks, and holds %d",
                table,
                entries.size(),
                schema.table(table).size()));
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  private Map<TableEntry.Key, Call> table(String name) {
    return tables.getOrDefault(name, Map.of());
  }
}
