package io.lutra.allocation;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When a solver must stop improving its plan. */
record Deadline(long startNanos, long limitNanos) {
  static Deadline after(Duration limit) {
    return new Deadline(System.nanoTime(), TimeUnit.NANOSECONDS.convert(limit));
  }

  boolean passed() {
    return System.nanoTime() - startNanos >= limitNanos;
  }
}
