package io.lutra.cli.switches;

import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.job.wire.JsonType;
import io.lutra.local.LocalFlink;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.Wiretap;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.sink.P4RuntimeSink;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.CheckpointStatsCounts;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

/** The sink on real Flink, which this module is the first to have. */
class SinkInFlinkTest {
  private static final AtomicBoolean CRASH = new AtomicBoolean();

  @Test
  void aSilentSwitchHoldsUpNoCheckpointAndAFailoverWritesNothing() throws Exception {
    var wiretap = new Wiretap();
    var options =
        Configuration.fromMap(
            Map.of(
                "execution.checkpointing.interval", "100ms",
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.delay", "10ms"));
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var device =
            SoftwareSwitch.builder(Pipeline.of(Layouts.DEFAULT)).intercept(wiretap).start()) {
      List<String> addresses = List.of("127.0.0.1:" + silent.getLocalPort(), device.address());
      try (var flink = LocalFlink.start("sink", options, env -> graph(env, addresses))) {
        patiently().until(() -> device.version() == 1);
        patiently().until(() -> checkpoints(flink).getNumberOfCompletedCheckpoints() >= 2);
        wiretap.clear();
        CRASH.set(true);

        patiently().until(() -> wiretap.bids() == 1);
        long restored = checkpoints(flink).getNumberOfCompletedCheckpoints();
        patiently()
            .until(() -> checkpoints(flink).getNumberOfCompletedCheckpoints() > restored + 3);
        assertThat(checkpoints(flink).getNumberOfRestoredCheckpoints()).isEqualTo(1);
        assertThat(wiretap.updates()).isEmpty();
      }
    }
  }

  private static void graph(StreamExecutionEnvironment env, List<String> addresses) {
    env.fromSequence(0, Long.MAX_VALUE)
        .map(number -> goal(addresses, (int) (number % 2)), new JsonType<>(SwitchGoal.class))
        .keyBy(goal -> goal.spec().name())
        .sinkTo(
            new P4RuntimeSink(
                TestJob.QUICK,
                "job",
                Layouts.DEFAULT,
                () -> version -> RandomModels.catalogue(Layouts.DEFAULT, version),
                () -> status -> {}));
  }

  private static SwitchGoal goal(List<String> addresses, int index) throws InterruptedException {
    Thread.sleep(10);
    if (CRASH.getAndSet(false)) {
      throw new IllegalStateException("a crash that the test asked for");
    }
    var spec = SwitchSpec.of("s" + index, addresses.get(index), 1);
    return new SwitchGoal.Serve(spec, 1, Shares.allTo("cascade"), Policy.DEFAULT, 0);
  }

  private static CheckpointStatsCounts checkpoints(LocalFlink flink) throws Exception {
    return flink
        .cluster()
        .getExecutionGraph(flink.jobId())
        .get()
        .getCheckpointStatsSnapshot()
        .getCounts();
  }
}
