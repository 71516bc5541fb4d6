package io.lutra.job.control;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;

/** Gauges that one thread sets by name and label, and whose labelled series go when it stops. */
final class Gauges {
  private static final class Value implements Gauge<Double> {
    volatile double latest;

    @Override
    public Double getValue() {
      return latest;
    }
  }

  private final MetricGroup group;
  private final Map<String, Value> values = new HashMap<>();
  private final Map<List<String>, Gauges> children = new HashMap<>();
  private boolean used;

  Gauges(MetricGroup group) {
    this.group = group;
  }

  Gauges with(String key, String label) {
    Gauges child =
        children.computeIfAbsent(
            List.of(key, label), unused -> new Gauges(group.addGroup(key, label)));
    child.used = true;
    return child;
  }

  void set(String name, double value) {
    values.computeIfAbsent(name, unused -> group.gauge(name, new Value())).latest = value;
  }

  void set(String name, long value) {
    set(name, (double) value);
  }

  void set(String name, boolean value) {
    set(name, value ? 1 : 0);
  }

  /** Unregisters the labels that were not used since the last call, such as a removed switch's. */
  void dropUnset() {
    children.values().removeIf(Gauges::closeIfUnused);
    for (Gauges child : children.values()) {
      child.used = false;
      child.dropUnset();
    }
  }

  private boolean closeIfUnused() {
    // Flink's public interface has no way to unregister a metric.
    if (!used && group instanceof AbstractMetricGroup<?> closeable) {
      closeable.close();
    }
    return !used;
  }
}
