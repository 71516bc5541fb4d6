package io.lutra.cli.models;

import io.lutra.training.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Prints how training is going, about once a second, and passes it on. */
final class ProgressLines implements Progress {
  private static final long GAP_NANOS = Duration.ofSeconds(1).toNanos();

  private final PrintWriter err;
  private final Progress next;
  private long dueNanos = System.nanoTime();

  ProgressLines(PrintWriter err, Progress next) {
    this.err = err;
    this.next = next;
  }

  @Override
  public void reached(String model, Point point) {
    if (System.nanoTime() - dueNanos >= 0) {
      dueNanos = System.nanoTime() + GAP_NANOS;
      err.printf(
          Locale.ROOT,
          "%s: %s, step %d, held-out accuracy %.4f%n",
          model,
          point.phase(),
          point.step(),
          point.heldOutAccuracy());
      err.flush();
    }
    next.reached(model, point);
  }
}
