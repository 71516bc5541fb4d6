package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.Rig.model;
import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.p4runtime.Specs;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigRequest;

/** Programs and entries, as switches and jobs restart. */
class RestartTest {
  @TempDir private Path folder;

  /** https://github.com/stratum/stratum/issues/285 */
  @Test
  void aSwitchThatKeepsItsProgramButNotItsEntriesIsRefilled() throws IOException {
    try (var rig = fresh(Dialect.STRATUM);
        var job = new TestJob(LAYOUT)) {
      job.install(withProgram(rig, "first"), 1, model(1));
      rig.wiretap.clear();
      rig.device.restart();

      patiently().until(() -> rig.device.version() == 1);
      rig.assertServes(1, model(1));
      assertThat(rig.device.dataPlane().mirrorSession()).isPresent();
      assertThat(programLoads(rig)).isZero();
    }
  }

  @Test
  void aSwitchThatLosesItsProgramIsLoadedAgain() throws IOException {
    try (var rig = fresh(Dialect.PI);
        var job = new TestJob(LAYOUT)) {
      job.install(withProgram(rig, "first"), 1, model(1));
      rig.device.close();
      SwitchStatus down = job.awaitStatus(rig.spec, s -> s.state() == State.UNREACHABLE);
      assertThat(down.version()).isEqualTo(1);
      rig.device.restart();

      patiently().until(() -> rig.device.version() == 1);
      rig.assertServes(1, model(1));
      assertThat(programLoads(rig)).isEqualTo(2);
    }
  }

  @Test
  void aPollNoticesALostLiveEntryThoughTheStreamLives() {
    try (var rig = new Rig(Dialect.PI);
        var job = new TestJob(LAYOUT)) {
      job.install(rig.spec, 1, model(1));
      rig.device.dataPlane().delete(rig.entries(Live.TABLE).get(0).key());

      patiently().until(() -> rig.device.version() == 1);
      rig.assertServes(1, model(1));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConnectionThatBreaksDuringAFillIsMadeGood(Dialect dialect) {
    try (var rig = new Rig(dialect);
        var job = new TestJob(LAYOUT)) {
      job.install(rig.spec, 1, model(1));
      var batches = new AtomicInteger();
      rig.wiretap.onWrite =
          write -> {
            if (batches.incrementAndGet() == 2) {
              throw Status.UNAVAILABLE.asRuntimeException();
            }
            return write;
          };
      job.install(rig.spec, 2, model(2));

      rig.assertServes(2, model(2));
      assertThat(rig.wiretap.bids()).isEqualTo(2);
    }
  }

  /** https://github.com/p4lang/behavioral-model/issues/869 */
  @ParameterizedTest
  @EnumSource
  void restartingTheJobUnderTrafficWritesNothingAndMissesNoPacket(Dialect dialect)
      throws IOException {
    try (var rig = fresh(dialect)) {
      SwitchSpec spec = withProgram(rig, "first");
      try (var job = new TestJob(LAYOUT)) {
        job.install(spec, 1, model(1));
      }
      rig.wiretap.clear();
      try (var traffic = new CheckedTraffic(rig.device, version -> model(1))) {
        for (int restart = 0; restart < 3; restart++) {
          try (var job = new TestJob(LAYOUT)) {
            job.install(spec, 1, model(1));
            traffic.awaitMore();
          }
        }
        assertThat(traffic.stop().faults()).isEmpty();
      }

      assertThat(programLoads(rig)).isZero();
      assertThat(rig.wiretap.updates()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDifferentProgramIsReplacedOnlyWhenAsked(Dialect dialect) throws IOException {
    try (var rig = fresh(dialect);
        var job = new TestJob(LAYOUT)) {
      assertThat(job.expect(job.goal(rig.spec, 1, model(1)), State.FAILED).detail())
          .contains("the switch has no program");
      job.install(withProgram(rig, "first"), 1, model(1));

      SwitchSpec second = withProgram(rig, "second");
      assertThat(job.expect(job.goal(second, 1, model(1)), State.FAILED).detail())
          .contains("runs a different program", "program.replace");
      rig.assertServes(1, model(1));
      assertThat(programLoads(rig)).isEqualTo(1);

      SwitchSpec.Program files = second.program().orElseThrow();
      var replacing = new SwitchSpec.Program(files.p4info(), files.deviceConfig(), true);
      job.install(Specs.with(second, "program", replacing), 2, model(2));
      rig.awaitPolls();
      rig.assertServes(2, model(2));
      assertThat(programLoads(rig)).isEqualTo(2);
    }
  }

  private static Rig fresh(Dialect dialect) {
    return new Rig(dialect, Pipeline.of(LAYOUT), SoftwareSwitch.Builder::withoutProgram);
  }

  private SwitchSpec withProgram(Rig rig, String binary) throws IOException {
    return Specs.with(rig.spec, "program", Specs.program(folder, P4Infos.of(rig.pipeline), binary));
  }

  private static int programLoads(Rig rig) {
    return rig.wiretap.requests(SetForwardingPipelineConfigRequest.class).size();
  }
}
