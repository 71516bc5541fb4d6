package io.lutra.p4runtime.sink;

import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What has been done to all of a keeper's switches. Any thread may read it. */
public final class SinkTally {
  private static final Logger LOG = LoggerFactory.getLogger(SinkTally.class);

  private final AtomicLong entriesWritten = new AtomicLong();
  private final AtomicLong flips = new AtomicLong();
  private final AtomicLongArray errors = new AtomicLongArray(Reason.values().length);
  private volatile long lastLoadNanos;
  private volatile long lastFlipNanos;

  void wrote(int updates) {
    entriesWritten.addAndGet(updates);
  }

  void flipped(long loadNanos, long flipNanos) {
    lastLoadNanos = loadNanos;
    lastFlipNanos = flipNanos;
    flips.incrementAndGet();
  }

  void failed(String switchName, SwitchFault fault) {
    errors.incrementAndGet(fault.reason().ordinal());
    if (fault.reason() == Reason.INTERNAL) {
      LOG.error("Switch {}: unexpected failure", switchName, fault);
    }
  }

  /** Inserts, changes and deletions in batches that succeeded. */
  public long entriesWritten() {
    return entriesWritten.get();
  }

  /** Catalogues made live. */
  public long flips() {
    return flips.get();
  }

  /** The time that the last catalogue took to be written and read back. */
  public double lastLoadSeconds() {
    return lastLoadNanos / 1e9;
  }

  /** The time of the one Write that then made it live. */
  public double lastFlipSeconds() {
    return lastFlipNanos / 1e9;
  }

  public long errors(Reason reason) {
    return errors.get(reason.ordinal());
  }
}
