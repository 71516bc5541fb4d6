package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.TestJob.QUICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.pipeline.RandomModels;
import io.lutra.targets.Bmv2;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sink against real BMv2. */
class Bmv2SinkTest {
  private static final Layout LAYOUT = Layouts.DEFAULT;
  private static final Policy POLICY =
      Yaml.parse("{actions: {dos: drop}, allow: ['2001:db8::/32', 192.0.2.1]}", Policy.class);

  private Bmv2Switch device;
  private SwitchSpec spec;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    SwitchSpec.Program program = Bmv2.compile(LAYOUT).setting(false);
    device = Bmv2.start(folder);
    spec = Bmv2.spec(device.address(), program);
  }

  @AfterEach
  void stop() {
    if (device != null) {
      device.close();
    }
  }

  @Test
  void aRestartedJobOutbidsItsOpenStreamAndFindsNothingToWrite() {
    var goal = new Serve(spec, 2, new Shares(Map.of("cascade", 256, "single", 128)), POLICY, 0);
    Clock setBack = Clock.offset(Clock.systemUTC(), Duration.ofHours(-1));
    try (var first = new TestJob(LAYOUT);
        var second = new TestJob(LAYOUT, "job", QUICK, setBack)) {
      first.install(spec, 1, model(1));
      first.store.put(2L, model(2));
      first.reach(goal);
      second.store.putAll(first.store);
      second.reach(goal);
      assertThat(second.keeper.tally().entriesWritten()).isZero();

      second.install(spec, 3, model(3));
      second.close();
      first.keeper.want(first.goal(spec, 4, model(4)));
      first.awaitStatus(spec, status -> status.state() == State.DEPOSED && status.version() == 3);
    }
  }

  @Test
  void aRestartedSwitchIsLoadedAndFilledAgain() throws IOException {
    try (var job = new TestJob(LAYOUT);
        var counters = new CounterReader(spec, Duration.ofMinutes(1))) {
      job.install(spec, 1, model(1));
      long written = job.keeper.tally().entriesWritten();
      device.restart();

      TestJob.patiently().until(() -> job.keeper.tally().flips() == 2);
      assertThat(job.keeper.tally().entriesWritten()).isEqualTo(2 * written);
      assertThat(counters.read().packets()).isZero();
    }
  }

  @Test
  void pushesFollowEachOtherAndSpareAnotherController() {
    assertThat(push(1, false).version()).isEqualTo(1);
    assertThat(push(1, false).entriesWritten()).isEqualTo(1);
    try (var other = new RawClient(device.address())) {
      assertThat(other.bid(0, 1)).isEqualTo(Status.Code.OK);
      assertThatThrownBy(() -> push(2, false)).hasMessageContaining("another controller");
      assertThat(push(2, true).version()).isEqualTo(3);
      assertThat(StopDropping.on(spec, QUICK)).isTrue();
      assertThat(push(2, true).droppingStopped()).isTrue();
    }
  }

  private Push.Result push(int seed, boolean takeOver) {
    return Push.run(spec, QUICK, model(seed), LAYOUT.defaultModel(), POLICY, takeOver);
  }

  private static Catalogue model(long seed) {
    return RandomModels.catalogue(LAYOUT, seed);
  }
}
