package io.lutra.p4runtime.sink;

import com.google.common.collect.Multimaps;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Futures;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.Update;

/** Reads and writes Lutra's entries on a switch that this writer is primary of. */
record SwitchWriter(Connection connection, Primary primary, Schema schema, SinkTally tally) {
  private static final int READS_IN_FLIGHT = 2;

  /**
   * Servers answer a Read in one message, so a large table has a Read to itself. Small ones share:
   * on BMv2, a Read for each of the default layout's tables took three times as long.
   */
  private static final int MAX_ENTRIES_PER_READ = 65_536;

  /** Both banks of the tables. */
  CompletableFuture<List<TableEntry>> read(List<TableSpec> tables) {
    List<TableEntry> entries = new ArrayList<>();
    return Futures.forEach(
            groups(tables),
            READS_IN_FLIGHT,
            group ->
                connection
                    .readBulk(group.stream().map(TableCodec::wildcard).toArray(Entity[]::new))
                    .thenAccept(reply -> entries.addAll(decode(group, reply))))
        .thenApply(done -> entries);
  }

  private List<List<TableCodec>> groups(List<TableSpec> tables) {
    List<List<TableCodec>> groups = new ArrayList<>();
    long room = 0;
    for (TableSpec spec : tables) {
      TableCodec table = schema.table(spec.name());
      if (groups.isEmpty() || table.size() > room) {
        groups.add(new ArrayList<>());
        room = MAX_ENTRIES_PER_READ;
      }
      groups.get(groups.size() - 1).add(table);
      room -= table.size();
    }
    return groups;
  }

  private static List<TableEntry> decode(List<TableCodec> tables, List<Entity> reply) {
    var byTable = Multimaps.index(reply, entity -> entity.getTableEntry().getTableId());
    return tables.stream()
        .flatMap(table -> table.decodeAll(byTable.get(table.id())).stream())
        .toList();
  }

  Update update(Update.Type type, TableEntry entry) {
    return schema.table(entry.table()).update(type, entry);
  }

  CompletableFuture<Void> write(Iterable<Update> updates) {
    return primary.write(updates, schema::describe, tally::wrote);
  }
}
