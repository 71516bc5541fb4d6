package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.RandomModels;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LargeFleetTest {
  private static final Catalogue MODEL = RandomModels.constant(LAYOUT, 1);

  @Test
  void aThousandSilentSwitchesTakeNoThreadsAndHoldUpNobody() throws IOException {
    int threadsBefore = ManagementFactory.getThreadMXBean().getThreadCount();
    // It never accepts, so every call waits for the whole of its deadline.
    try (var silent = new ServerSocket(0, 2000, InetAddress.getLoopbackAddress());
        var device = SoftwareSwitch.start(LAYOUT, 1);
        var job = new TestJob(LAYOUT)) {
      for (int i = 0; i < 1000; i++) {
        var spec = SwitchSpec.of("dead" + i, "127.0.0.1:" + silent.getLocalPort(), i);
        job.keeper.want(job.goal(spec, 1, MODEL));
      }
      job.install(device.spec("alive"), 1, MODEL);

      assertThat(job.keeper.count(State.UNREACHABLE)).as("they are all still waiting").isZero();
      assertThat(ManagementFactory.getThreadMXBean().getThreadCount())
          .isLessThan(threadsBefore + 100);
    }
  }

  @Test
  void aSilentSwitchIsReportedAtItsDeadline() throws IOException {
    var settings = Yaml.parse("{timeout: 100ms}", SinkSettings.class);
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var job = new TestJob(LAYOUT, "job", settings, Clock.systemUTC())) {
      var spec = SwitchSpec.of("dead", "127.0.0.1:" + silent.getLocalPort(), 1);

      assertThat(job.expect(job.goal(spec, 1, MODEL), State.UNREACHABLE).detail())
          .contains("no answer in time");
    }
  }

  @Test
  @Tag("extended")
  void aThousandLiveSwitchesAreKeptInStep() throws IOException {
    try (Closer closer = Closer.create();
        var job = new TestJob(LAYOUT, "job", SinkSettings.DEFAULT, Clock.systemUTC())) {
      List<SoftwareSwitch> devices = new ArrayList<>();
      for (int i = 0; i < 1000; i++) {
        SoftwareSwitch device = SoftwareSwitch.start(LAYOUT, 1);
        closer.register(device::close);
        devices.add(device);
      }
      for (int version = 1; version <= 2; version++) {
        Catalogue catalogue = RandomModels.constant(LAYOUT, version);
        for (int i = 0; i < devices.size(); i++) {
          job.keeper.want(job.goal(devices.get(i).spec("s" + i), version, catalogue));
        }
        long wanted = version;
        patiently()
            .atMost(Duration.ofMinutes(10))
            .pollInterval(Duration.ofMillis(200))
            .until(() -> devices.stream().allMatch(device -> device.version() == wanted));
      }

      patiently().until(() -> job.keeper.count(State.IN_SYNC) == devices.size());
    }
  }
}
