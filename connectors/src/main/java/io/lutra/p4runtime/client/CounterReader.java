package io.lutra.p4runtime.client;

import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchSpec;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Counter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.CounterEntry;
import p4.v1.P4RuntimeOuterClass.Entity;

/** Reads a switch's counters, whatever its layout. It never bids, so it disturbs no controller. */
public final class CounterReader implements AutoCloseable {
  private final SwitchSpec spec;
  private final CallLimits limits;
  private BlockingConnection connection;
  private @Nullable Schema schema;

  public CounterReader(SwitchSpec spec, Duration timeout) {
    this.spec = spec;
    this.limits = new CallLimits(1, 1, timeout, timeout);
    this.connection = new BlockingConnection(spec, limits);
  }

  /**
   * @throws SwitchFault if the switch does not answer or lacks the program; call again to retry
   */
  public synchronized SwitchCounters read() {
    try {
      Schema known = schema == null ? connection.run(Connection::schema) : schema;
      schema = known;
      return connection.run(open -> read(open, known));
    } catch (SwitchFault fault) {
      schema = null;
      connection.close();
      connection = new BlockingConnection(spec, limits);
      throw fault;
    }
  }

  private static CompletableFuture<SwitchCounters> read(Connection connection, Schema schema) {
    List<Entity> filters =
        Arrays.stream(Counter.values())
            .map(counter -> CounterEntry.newBuilder().setCounterId(schema.counterId(counter)))
            .map(entry -> Entity.newBuilder().setCounterEntry(entry).build())
            .toList();
    return connection
        .read(filters)
        .thenApply(reply -> Counter.summarise(c -> cells(reply, schema.counterId(c), c.size())));
  }

  private static long[] cells(List<Entity> reply, int counterId, int size) {
    long[] packets = new long[size];
    for (Entity entity : reply) {
      CounterEntry cell = entity.getCounterEntry();
      if (cell.getCounterId() == counterId) {
        packets[(int) cell.getIndex().getIndex()] = cell.getData().getPacketCount();
      }
    }
    return packets;
  }

  @Override
  public synchronized void close() {
    connection.close();
  }
}
