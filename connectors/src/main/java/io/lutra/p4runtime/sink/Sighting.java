package io.lutra.p4runtime.sink;

import io.lutra.fleet.Shares;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.PlanBank;
import io.lutra.pipeline.PlanTables;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a switch serves, as one small Read shows it. */
record Sighting(Optional<Live> live, Shares shares) {
  static final Sighting NOTHING = new Sighting(Optional.empty(), Shares.NONE);

  static CompletableFuture<Sighting> read(Connection connection, Schema schema) {
    TableCodec liveTable = schema.table(Live.TABLE);
    TableCodec selector = schema.table(PlanTables.SELECTOR);
    return connection
        .read(List.of(liveTable.wildcard(), selector.wildcard()))
        .thenApply(
            reply ->
                liveTable.decodeAll(reply).stream()
                    .findFirst()
                    .map(Live::from)
                    .map(
                        live ->
                            new Sighting(
                                Optional.of(live),
                                PlanBank.shares(selector.decodeAll(reply), live.planBank())))
                    .orElse(NOTHING));
  }

  long version() {
    return live.map(Live::version).orElse(0L);
  }

  boolean droppingIsStopped() {
    return live.isPresent() && !live.get().dropping();
  }
}
