package io.lutra.dataplane;

import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableEntry.Call;
import io.lutra.pipeline.TableSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rules for updates. Subclasses store the entries, in a form that packets read fast. */
abstract class Table {
  final TableSpec spec;
  private int size;

  Table(TableSpec spec) {
    this.spec = spec;
  }

  final synchronized WriteResult insert(TableEntry entry) {
    if (contains(entry.key())) {
      return WriteResult.DUPLICATE;
    }
    if (size == spec.size()) {
      return WriteResult.FULL;
    }
    store(entry.key(), entry.call());
    size++;
    return WriteResult.OK;
  }

  final synchronized WriteResult modify(TableEntry entry) {
    if (!contains(entry.key())) {
      return WriteResult.MISSING;
    }
    store(entry.key(), entry.call());
    return WriteResult.OK;
  }

  final synchronized WriteResult delete(TableEntry.Key key) {
    if (!contains(key)) {
      return WriteResult.MISSING;
    }
    store(key, null);
    size--;
    return WriteResult.OK;
  }

  final synchronized List<TableEntry> read() {
    return entries();
  }

  final synchronized int size() {
    return size;
  }

  abstract boolean contains(TableEntry.Key key);

  /** Sets the key's call, or removes the key. */
  abstract void store(TableEntry.Key key, @Nullable Call call);

  abstract List<TableEntry> entries();
}
