package io.lutra.job.control;

import io.lutra.control.Controller;
import io.lutra.control.Event;
import io.lutra.control.JobView;
import io.lutra.fleet.SwitchStatus;
import io.lutra.model.Layout;
import io.lutra.rollout.RolloutState.Phase;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.metrics.MetricGroup;

/** The controller's view as gauges. Labels are switches, models and classes, and so are bounded. */
final class ControllerMetrics {
  private static final long REFRESH_MILLIS = 1_000;

  private final Gauges gauges;
  private final List<String> modelNames;
  private final Map<Event.Type, Long> events = new EnumMap<>(Event.Type.class);
  private double retrainSeconds;
  private long nextRefreshMillis;

  ControllerMetrics(MetricGroup group, Layout layout) {
    gauges = new Gauges(group);
    modelNames = layout.names();
  }

  void count(Event event) {
    events.merge(event.type(), 1L, Long::sum);
    if (event.details().get("seconds") instanceof Double seconds) {
      retrainSeconds = seconds;
    }
  }

  void refresh(Controller controller, long nowMillis) {
    if (nowMillis < nextRefreshMillis) {
      return;
    }
    nextRefreshMillis = nowMillis + REFRESH_MILLIS;
    JobView job = controller.view();
    gauges.set("version", job.version());
    gauges.set("pinned", job.pinned());
    gauges.set("dropping_stopped", job.droppingStopped());
    gauges.set("accuracy_floor_unreachable", job.accuracyFloorUnreachable());
    gauges.set("unknown_switch_records", controller.unknownSwitchRecords());
    gauges.set("evidence_rows", job.evidenceRows());
    gauges.set("training", job.learning().training());
    gauges.set("retrain_seconds", retrainSeconds);
    gauges.set("feature_shift", job.learning().featureShift());
    gauges.set(
        "fresh_balanced_accuracy", job.learning().freshBalancedAccuracy().orElse(Double.NaN));
    gauges.set("sample_refused_rows", job.learning().refusedRows());
    for (Phase phase : Phase.values()) {
      gauges
          .with("phase", label(phase))
          .set("trial", job.trial().filter(trial -> trial.phase() == phase).isPresent());
    }
    for (Event.Type type : Event.Type.values()) {
      gauges.with("type", label(type)).set("events", events.getOrDefault(type, 0L));
    }
    job.learning()
        .sampleRows()
        .forEach((name, rows) -> gauges.with("class", name).set("sample_rows", rows));
    job.models().forEach(this::refresh);
    job.switches().forEach(this::refresh);
    gauges.dropUnset();
  }

  private void refresh(JobView.ModelView view) {
    Gauges model = gauges.with("model", view.name());
    model.set("balanced_accuracy", view.scores().balancedAccuracy());
    model.set("macro_f1", view.scores().macroF1());
    model.set("false_alarm_rate", view.scores().falseAlarmRate());
    model.set("table_entries", view.tableEntries());
  }

  private void refresh(JobView.SwitchView view) {
    Gauges device = gauges.with("switch", view.name());
    device.set("in_sync", view.state().filter(SwitchStatus.State.IN_SYNC::equals).isPresent());
    device.set("deposed", view.state().filter(SwitchStatus.State.DEPOSED::equals).isPresent());
    device.set("version", view.version());
    device.set("silent", view.silent());
    device.set("packets_per_second", view.packetsPerSecond().orElse(Double.NaN));
    device.set(
        "inspected_share", view.shares().values().stream().mapToDouble(share -> share).sum());
    device.set("budget_used", view.budgetUsed());
    device.set("counter_occupancy", view.counterOccupancy());
    device.set("dropped", view.dropped());
    device.set("mirror_limited", view.mirrorLimited());
    modelNames.forEach(
        model -> device.with("model", model).set("share", view.shares().getOrDefault(model, 0.0)));
    view.packetsByClass()
        .forEach((name, packets) -> device.with("class", name).set("packets", packets));
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
