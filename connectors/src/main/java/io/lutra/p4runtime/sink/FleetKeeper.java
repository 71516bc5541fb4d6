package io.lutra.p4runtime.sink;

import com.google.common.util.concurrent.MoreExecutors;
import io.lutra.fleet.CatalogueSource;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.model.Layout;
import io.lutra.p4runtime.client.Futures;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Holds any number of switches at their goals, on a few threads. Any thread may call it, and only
 * {@link #close} waits.
 */
public final class FleetKeeper implements AutoCloseable {
  private static final int WORKERS = Math.min(8, Runtime.getRuntime().availableProcessors());
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

  /** The token tells an agent's statuses from those of the agent that it replaced. */
  private record Member(List<Object> device, SwitchAgent agent, Object token) {}

  private final ScheduledThreadPoolExecutor workers = Futures.pool("lutra-sink-%d", WORKERS);
  private final ScheduledThreadPoolExecutor files = Futures.pool("lutra-sink-files-%d", 2);
  private final ScheduledThreadPoolExecutor reporter = Futures.pool("lutra-sink-status-%d", 1);
  private final Map<String, Member> members = new HashMap<>();
  private final Workshop shop;
  private final StatusListener listener;
  private final StatusFeed feed;
  private boolean closed;

  /**
   * @param jobName the same across restarts, since a keeper outbids only its own job's writer
   * @param listener is closed with the keeper
   */
  public FleetKeeper(
      SinkSettings settings,
      String jobName,
      Layout layout,
      CatalogueSource catalogues,
      StatusListener listener,
      Clock clock) {
    this.listener = listener;
    this.feed = new StatusFeed(listener, reporter, settings.statusInterval());
    this.shop =
        new Workshop(
            settings,
            jobName,
            layout,
            new Supplies(catalogues, files, settings.bulkTimeout()),
            new SinkTally(),
            workers,
            clock);
  }

  /** Replaces the goal of the switch with that name. Repeating a goal costs nothing. */
  public synchronized void want(SwitchGoal goal) {
    SwitchSpec spec = goal.spec();
    List<Object> device = List.of(spec.address(), spec.deviceId(), spec.role());
    boolean release = closed || goal instanceof SwitchGoal.Release;
    Member member = members.get(spec.name());
    if (member != null && !release && member.device().equals(device)) {
      member.agent().want(goal);
      return;
    }
    if (member != null) {
      members.remove(spec.name());
      feed.remove(spec.name());
      var unused = member.agent().close();
    }
    if (!release) {
      var token = new Object();
      var agent = new SwitchAgent(shop, goal, status -> post(token, status));
      members.put(spec.name(), new Member(device, agent, token));
      agent.start();
    }
  }

  private synchronized void post(Object token, SwitchStatus status) {
    Member member = members.get(status.name());
    if (member != null && member.token().equals(token)) {
      feed.post(status);
    }
  }

  public SinkTally tally() {
    return shop.tally();
  }

  /** How many switches were last seen in a state. */
  public long count(SwitchStatus.State state) {
    return feed.count(state);
  }

  /** Disconnects from every switch, each of which goes on with what it holds. */
  @Override
  public void close() {
    CompletableFuture<?>[] leaving;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      leaving =
          members.values().stream()
              .map(m -> m.agent().close())
              .toArray(CompletableFuture<?>[]::new);
      members.clear();
    }
    CompletableFuture.allOf(leaving)
        .completeOnTimeout(null, CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    files.shutdownNow();
    workers.shutdown();
    MoreExecutors.shutdownAndAwaitTermination(reporter, CLOSE_TIMEOUT);
    listener.close();
  }
}
