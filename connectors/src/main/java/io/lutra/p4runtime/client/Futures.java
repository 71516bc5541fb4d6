package io.lutra.p4runtime.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs calls whose futures all complete on one serial executor. */
public final class Futures {
  private Futures() {}

  /**
   * Runs a step for each item, at most {@code width} at once. None starts after one has failed, and
   * the result waits for those that have started.
   */
  public static <T> CompletableFuture<Void> forEach(
      Iterable<T> items, int width, Function<T, CompletableFuture<Void>> step) {
    Iterator<T> waiting = items.iterator();
    var failed = new AtomicBoolean();
    return CompletableFuture.allOf(
        Stream.generate(() -> drain(waiting, failed, step))
            .limit(width)
            .toArray(CompletableFuture<?>[]::new));
  }

  private static <T> CompletableFuture<Void> drain(
      Iterator<T> waiting, AtomicBoolean failed, Function<T, CompletableFuture<Void>> step) {
    if (failed.get() || !waiting.hasNext()) {
      return completedFuture(null);
    }
    return completedFuture(waiting)
        .thenCompose(items -> step.apply(items.next()))
        .whenComplete((done, thrown) -> failed.compareAndSet(false, thrown != null))
        .thenCompose(done -> drain(waiting, failed, step));
  }

  /** Threads for connections. gRPC calls back for a while after a shutdown, which is ignored. */
  public static ScheduledThreadPoolExecutor pool(String names, int threads) {
    var pool =
        new ScheduledThreadPoolExecutor(
            threads,
            new ThreadFactoryBuilder().setNameFormat(names).setDaemon(true).build(),
            new ThreadPoolExecutor.DiscardPolicy());
    pool.setRemoveOnCancelPolicy(true);
    return pool;
  }
}
