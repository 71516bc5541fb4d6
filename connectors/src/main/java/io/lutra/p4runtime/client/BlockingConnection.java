package io.lutra.p4runtime.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.lutra.fleet.SwitchSpec;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;

/** A connection for a command that talks to one switch and waits for it. */
public final class BlockingConnection implements AutoCloseable {
  private final ExecutorService executor = Futures.pool("lutra-p4runtime-%d", 1);
  private final Connection connection;

  public BlockingConnection(SwitchSpec spec, CallLimits limits) {
    connection = new Connection(spec, limits, executor);
  }

  /**
   * Starts the work on the connection's executor, and waits for it.
   *
   * @throws SwitchFault if it fails
   */
  public <T> T run(Function<Connection, CompletableFuture<T>> work) {
    try {
      return completedFuture(connection).thenComposeAsync(work, executor).join();
    } catch (CompletionException e) {
      throw SwitchFault.of(e);
    }
  }

  @Override
  public void close() {
    connection.close();
    executor.shutdown();
  }
}
