package io.lutra.replay;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/** Drives lanes from one background thread. */
public final class Replayer implements AutoCloseable {
  private static final long STEP_MILLIS = 4;

  private final List<Lane> lanes;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("lutra-replay").setDaemon(true).build());
  private final Future<?> steps;
  private long timeMillis;

  public Replayer(List<Lane> lanes) {
    this.lanes = List.copyOf(lanes);
    steps = thread.scheduleWithFixedDelay(this::step, 0, STEP_MILLIS, MILLISECONDS);
  }

  private void step() {
    timeMillis = Math.max(timeMillis + 1, System.currentTimeMillis());
    lanes.forEach(lane -> lane.step(timeMillis));
  }

  /** Whether every lane has run out. It throws whatever stopped the replay, if anything did. */
  public boolean finished() {
    if (steps.isDone()) {
      Futures.getUnchecked(steps);
    }
    return lanes.stream().allMatch(Lane::finished);
  }

  public List<Lane> lanes() {
    return lanes;
  }

  public long sent() {
    return lanes.stream().mapToLong(Lane::sent).sum();
  }

  @Override
  public void close() {
    MoreExecutors.shutdownAndAwaitTermination(thread, 20, SECONDS);
    lanes.forEach(Lane::close);
  }
}
