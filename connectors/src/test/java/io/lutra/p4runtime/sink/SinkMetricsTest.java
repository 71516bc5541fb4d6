package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.p4runtime.server.Dialect;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;

class SinkMetricsTest {
  private final Map<String, Gauge<?>> gauges = new HashMap<>();

  @Test
  void gaugesFollowAnInstall() {
    try (var rig = new Rig(Dialect.PI);
        var job = new TestJob(LAYOUT)) {
      SinkMetrics.register(new Group(""), job.keeper);
      job.install(rig.spec, 1, Rig.model(1));

      assertThat(value("entries_written")).isEqualTo(rig.wiretap.updates().size());
      assertThat(value("flips")).isEqualTo(1);
      assertThat(value("load_seconds")).isPositive();
      assertThat(value("flip_seconds")).isPositive();
      assertThat(value("state=in_sync.switches")).isEqualTo(1);
      assertThat(value("state=failed.switches")).isZero();
      assertThat(value("reason=rejected.errors")).isZero();
    }
  }

  private double value(String name) {
    return ((Number) gauges.get("lutra.sink." + name).getValue()).doubleValue();
  }

  private final class Group extends UnregisteredMetricsGroup {
    private final String path;

    Group(String path) {
      this.path = path;
    }

    @Override
    public MetricGroup addGroup(String name) {
      return new Group(path + name + ".");
    }

    @Override
    public MetricGroup addGroup(String key, String value) {
      return addGroup(key + "=" + value);
    }

    @Override
    public <T, G extends Gauge<T>> G gauge(String name, G gauge) {
      gauges.put(path + name, gauge);
      return gauge;
    }
  }
}
