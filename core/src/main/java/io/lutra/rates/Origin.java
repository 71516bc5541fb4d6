package io.lutra.rates;

/** Where a sample comes from, the most trusted first. A window is taken from one origin alone. */
public enum Origin {
  /** The detector's own counters. */
  COUNTERS(0, 0),
  GNMIC(2_000, 0),
  /** It flushes to Kafka every 5 s, and exporters send their records in bunches. */
  GOFLOW2(7_000, 5_000),
  /** Counted from batches of mirrored packets. */
  PACKETS(0, 0);

  /** A sample counts this long after its own time, so it may trail the watermark by as much. */
  final long delayMillis;

  /** A delta is spread over at least this long. */
  final long minSpanMillis;

  Origin(long delayMillis, long minSpanMillis) {
    this.delayMillis = delayMillis;
    this.minSpanMillis = minSpanMillis;
  }
}
