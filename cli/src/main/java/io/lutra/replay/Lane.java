package io.lutra.replay;

import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The replay to one switch: timelines one after another, at a rate that can change. */
public final class Lane implements AutoCloseable {
  private static final long FLUSH_MILLIS = 50;

  /** After a stall the lane makes up no more than this, or it would invent a burst. */
  private static final long MAX_CATCH_UP_MILLIS = 250;

  private static final int MAX_FRAMES_PER_STEP = 8_192;

  private final Outlet outlet;
  private final LabelWriter labels;
  private Iterator<? extends Traffic> timelines = Collections.emptyIterator();
  private @Nullable Traffic current;
  private boolean labelled;
  private double packetsPerSecond;
  private double credit;
  private long lastStepMillis;
  private long lastFlushMillis;
  private long sent;

  public Lane(Outlet outlet, Publisher publisher) {
    this.outlet = outlet;
    labels =
        new LabelWriter(
            outlet.switchName(), value -> publisher.send(Topic.LABELS, outlet.switchName(), value));
  }

  /** Plays these from now on, in place of whatever is left. */
  public synchronized void play(Iterable<? extends Traffic> traffic, boolean withLabels) {
    endTimeline();
    timelines = traffic.iterator();
    labelled = withLabels;
  }

  public synchronized void setRate(double rate) {
    packetsPerSecond = rate;
  }

  /**
   * Sends the frames that are due, all with this time, which must be later than the last step's.
   */
  synchronized void step(long nowMillis) {
    long elapsed =
        Math.min(nowMillis - lastStepMillis, lastStepMillis == 0 ? 1 : MAX_CATCH_UP_MILLIS);
    lastStepMillis = nowMillis;
    credit =
        Math.min(
            credit + packetsPerSecond * elapsed / 1e3,
            1 + packetsPerSecond * MAX_CATCH_UP_MILLIS / 1e3);
    if (current == null && timelines.hasNext()) {
      current = timelines.next();
      outlet.startTimeline();
      labels.startTimeline(current.usualLabel(), nowMillis);
    }
    // A timeline ends its step, so two never share a millisecond, and their labels never overlap.
    for (int frames = 0; current != null && credit >= 1 && frames < MAX_FRAMES_PER_STEP; frames++) {
      if (!current.next()) {
        endTimeline();
        break;
      }
      outlet.send(current.frame(), current.label(), nowMillis);
      if (labelled) {
        labels.add(current, nowMillis);
      }
      credit--;
      sent++;
    }
    if (nowMillis - lastFlushMillis >= FLUSH_MILLIS) {
      lastFlushMillis = nowMillis;
      flush();
    }
  }

  private void endTimeline() {
    if (current != null) {
      current.close();
      current = null;
      flush();
    }
  }

  private void flush() {
    labels.flush();
    outlet.flush();
  }

  public synchronized boolean finished() {
    return current == null && !timelines.hasNext();
  }

  public synchronized long sent() {
    return sent;
  }

  @Override
  public synchronized void close() {
    endTimeline();
  }
}
