package io.lutra.rates;

import java.util.OptionalLong;

/**
 * The last reading of a cumulative counter.
 *
 * @param value unsigned
 * @param intervalMillis the time over which the rate was measured, or 0 if there is no rate yet
 */
public record Counter(long timeMillis, long value, long intervalMillis, double packetsPerSecond) {
  private static final long WRAP_32 = 1L << 32;
  private static final long MIN_PATIENCE_MILLIS = 3_000;

  /** A wrap may imply this many times the last rate. Anything more is taken for a restart. */
  private static final double MAX_RISE_AT_WRAP = 4;

  /** A counter this close to its end may wrap whatever its last rate was. */
  private static final long NEAR_WRAP = 1L << 26;

  static Counter first(long timeMillis, long value) {
    return new Counter(timeMillis, value, 0, 0);
  }

  boolean hasRate() {
    return intervalMillis > 0;
  }

  /** Whether the rate still stands. It outlasts one lost report. */
  boolean liveAt(long nowMillis) {
    return hasRate()
        && nowMillis - timeMillis <= Math.max(MIN_PATIENCE_MILLIS, intervalMillis * 5 / 2);
  }

  /** The packets up to a later reading, or nothing if the counter restarted in between. */
  OptionalLong packetsUntil(long laterMillis, long later) {
    // Two's complement makes this right across a 64-bit wrap too.
    long packets = later - value;
    if (Long.compareUnsigned(later, value) >= 0) {
      return packets >= 0 && packets <= Sample.MAX_DELTA
          ? OptionalLong.of(packets)
          : OptionalLong.empty();
    }
    if (value >= 0 && value < WRAP_32) {
      packets += WRAP_32;
    }
    double expected = packetsPerSecond * (laterMillis - timeMillis) / 1000;
    return packets >= 0 && packets <= Math.max(NEAR_WRAP, MAX_RISE_AT_WRAP * expected)
        ? OptionalLong.of(packets)
        : OptionalLong.empty();
  }
}
