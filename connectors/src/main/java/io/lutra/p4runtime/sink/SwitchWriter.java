package io.lutra.p4runtime.sink;

import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Futures;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import p4.v1.P4RuntimeOuterClass.Update;

/** Reads and writes Lutra's entries on a switch that this writer is primary of. */
record SwitchWriter(Connection connection, Primary primary, Schema schema, SinkTally tally) {
  private static final int READS_IN_FLIGHT = 16;

  /** Both banks of the tables. Servers answer in one message, so each table has its own Read. */
  CompletableFuture<List<TableEntry>> read(List<TableSpec> tables) {
    List<TableEntry> entries = new ArrayList<>();
    return Futures.forEach(
            tables.stream().map(table -> schema.table(table.name())).toList(),
            READS_IN_FLIGHT,
            table ->
                connection
                    .readBulk(table.wildcard())
                    .thenAccept(reply -> entries.addAll(table.decodeAll(reply))))
        .thenApply(done -> entries);
  }

  Update update(Update.Type type, TableEntry entry) {
    return schema.table(entry.table()).update(type, entry);
  }

  CompletableFuture<Void> write(Iterable<Update> updates) {
    return primary.write(updates, schema::describe, tally::wrote);
  }
}
