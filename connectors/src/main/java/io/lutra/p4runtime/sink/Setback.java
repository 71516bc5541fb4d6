package io.lutra.p4runtime.sink;

import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A goal that failed on a switch that answers, and when it may be tried again. */
record Setback(Serve goal, SwitchFault fault, int attempts, long retryNanos, boolean gaveUp) {
  static Setback after(
      @Nullable Setback last, Serve goal, SwitchFault fault, SinkSettings settings) {
    int attempts = last != null && last.concerns(goal) ? last.attempts + 1 : 1;
    boolean gaveUp = wrote(fault) && attempts >= settings.maxAttempts();
    Duration wait = gaveUp ? settings.auditInterval() : settings.backoff(attempts);
    return new Setback(goal, fault, attempts, System.nanoTime() + wait.toNanos(), gaveUp);
  }

  /** The other faults cost the switch nothing, so there is no limit on their tries. */
  static boolean wrote(SwitchFault fault) {
    return fault.reason() != Reason.REFUSED && fault.reason() != Reason.CATALOGUE;
  }

  boolean holdsBack(Serve latest) {
    return concerns(latest) && untilRetry().compareTo(Duration.ZERO) > 0;
  }

  Duration untilRetry() {
    return Duration.ofNanos(retryNanos - System.nanoTime());
  }

  /** Shares change all the time, and must not make a full switch be filled again and again. */
  private boolean concerns(Serve latest) {
    return latest.version() == goal.version()
        && latest.policy().equals(goal.policy())
        && latest.takeOverMillis() == goal.takeOverMillis()
        && (wrote(fault) || latest.shares().equals(goal.shares()));
  }

  String detail() {
    return (gaveUp ? "gave up after " + attempts + " tries: " : "") + fault.getMessage();
  }
}
