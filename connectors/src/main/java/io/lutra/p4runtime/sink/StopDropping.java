package io.lutra.p4runtime.sink;

import io.lutra.fleet.SwitchSpec;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.TableEntry;
import java.util.List;
import java.util.Optional;
import p4.v1.P4RuntimeOuterClass.Update;

/** The emergency stop: one write that makes a switch forward all that its policy would drop. */
public final class StopDropping {
  private StopDropping() {}

  /**
   * Works whatever the layout, and whether or not a job is alive. If there is anything to stop, it
   * displaces the primary.
   *
   * @return false if dropping was already stopped, or the switch serves nothing
   * @throws io.lutra.p4runtime.client.SwitchFault if the switch cannot be reached or changed
   */
  public static boolean on(SwitchSpec spec, SinkSettings settings) {
    try (var link = new BlockingConnection(spec, settings.limits())) {
      Schema schema = link.run(Connection::schema);
      TableCodec table = schema.table(Live.TABLE);
      if (dropping(link, table).isEmpty()) {
        return false;
      }
      Primary primary = link.run(open -> Candidate.forCommand().bid(open, true, lost -> {}));
      try {
        // The displaced writer may have flipped since the first look.
        List<Update> stop =
            dropping(link, table).stream()
                .map(entry -> table.update(Update.Type.MODIFY, Live.withoutDropping(entry)))
                .toList();
        link.run(open -> primary.write(stop, schema::describe, written -> {}));
        return !stop.isEmpty();
      } finally {
        link.run(open -> primary.resign());
      }
    }
  }

  private static Optional<TableEntry> dropping(BlockingConnection link, TableCodec table) {
    return table.decodeAll(link.run(open -> open.read(List.of(table.wildcard())))).stream()
        .filter(entry -> Live.from(entry).dropping())
        .findFirst();
  }
}
