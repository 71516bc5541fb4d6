package io.lutra.p4runtime.sink;

import io.lutra.fleet.SwitchStatus.State;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import java.util.Locale;
import org.apache.flink.metrics.MetricGroup;

/**
 * Shows a keeper's figures to Flink. All are gauges, since Flink's counters are not thread-safe.
 */
final class SinkMetrics {
  private SinkMetrics() {}

  static void register(MetricGroup operator, FleetKeeper keeper) {
    MetricGroup group = operator.addGroup("lutra").addGroup("sink");
    SinkTally tally = keeper.tally();
    group.gauge("entries_written", tally::entriesWritten);
    group.gauge("flips", tally::flips);
    group.gauge("load_seconds", tally::lastLoadSeconds);
    group.gauge("flip_seconds", tally::lastFlipSeconds);
    for (Reason reason : Reason.values()) {
      group.addGroup("reason", label(reason)).gauge("errors", () -> tally.errors(reason));
    }
    for (State state : State.values()) {
      group.addGroup("state", label(state)).gauge("switches", () -> keeper.count(state));
    }
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
