package io.lutra.p4runtime.sink;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a listener of each change at once, and repeats every status now and then. A listener that
 * falls behind gets only each switch's latest, so nothing piles up.
 */
final class StatusFeed {
  private static final Logger LOG = LoggerFactory.getLogger(StatusFeed.class);

  private final Map<String, SwitchStatus> latest = new ConcurrentHashMap<>();
  private final Set<String> untold = ConcurrentHashMap.newKeySet();
  private final StatusListener listener;
  private final ScheduledExecutorService thread;

  StatusFeed(StatusListener listener, ScheduledExecutorService thread, Duration interval) {
    this.listener = listener;
    this.thread = thread;
    long millis = interval.toMillis();
    var unused =
        thread.scheduleWithFixedDelay(
            () -> latest.keySet().forEach(this::tell), millis, millis, MILLISECONDS);
  }

  void post(SwitchStatus status) {
    SwitchStatus before = latest.put(status.name(), status);
    log(before, status);
    if ((before == null || !substance(before).equals(substance(status)))
        && untold.add(status.name())) {
      thread.execute(() -> tell(status.name()));
    }
  }

  void remove(String name) {
    latest.remove(name);
  }

  long count(State state) {
    return latest.values().stream().filter(status -> status.state() == state).count();
  }

  private static List<Object> substance(SwitchStatus status) {
    return List.of(
        status.state(),
        status.version(),
        status.shares(),
        status.residentModels(),
        status.detail());
  }

  private void tell(String name) {
    untold.remove(name);
    SwitchStatus status = latest.get(name);
    try {
      if (status != null) {
        listener.report(status);
      }
    } catch (RuntimeException e) {
      LOG.warn("Cannot report the status of switch {}: {}", name, e.toString());
    }
  }

  private static void log(@Nullable SwitchStatus before, SwitchStatus now) {
    if (before == null || before.state() != now.state() || before.version() != now.version()) {
      if (now.detail().isEmpty()) {
        LOG.info("Switch {} is {} at version {}", now.name(), now.state(), now.version());
      } else {
        LOG.warn("Switch {} is {}: {}", now.name(), now.state(), now.detail());
      }
    }
  }
}
