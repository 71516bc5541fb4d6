package io.lutra.cluster;

import java.io.IOException;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits that are long enough for a busy machine, and that outlast a server's start. */
final class Patience {
  private Patience() {}

  static ConditionFactory await(String what) {
    return Awaitility.await(what)
        .atMost(Duration.ofMinutes(5))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(500))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .ignoreExceptionsInstanceOf(IOException.class);
  }
}
