package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.Rig.model;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.p4runtime.Specs;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

/** Switches that turn entries down. What was live must go on serving. */
class RejectionTest {
  private static final int FULL_BATCH = SinkSettings.DEFAULT.batchSize();

  /** https://github.com/p4lang/p4runtime/pull/181 */
  @ParameterizedTest
  @CsvSource({"999, 1", "0, 1000"})
  void failedUpdatesAreNamedHoweverLargeTheTrailer(int firstFailed, int failures) {
    try (var rig = new Rig(Dialect.STRATUM);
        var job = new TestJob(LAYOUT)) {
      job.install(rig.spec, 1, RandomModels.constant(LAYOUT, 1));
      var culprit = new AtomicReference<Update>();
      rig.wiretap.onWrite =
          write -> {
            if (write.getUpdatesCount() < FULL_BATCH) {
              return write;
            }
            culprit.set(write.getUpdates(firstFailed));
            throw rejection(write, index -> index >= firstFailed, Status.Code.INVALID_ARGUMENT);
          };
      var settings = TestJob.settings("maxAttempts: 1, batchesInFlight: 1");
      try (var once = new TestJob(LAYOUT, "job", settings, Clock.systemUTC())) {
        once.store.putAll(job.store);
        SwitchStatus status = once.expect(once.goal(rig.spec, 2, model(2)), State.FAILED);

        var entry = culprit.get().getEntity().getTableEntry();
        String key = Schema.describe(rig.schema.table(entry.getTableId()).get().decodeKey(entry));
        assertThat(status.detail())
            .contains("refused " + failures + " of 1000 updates", key + ": INVALID_ARGUMENT xxx");
        rig.awaitPolls();
        rig.assertServes(1, RandomModels.constant(LAYOUT, 1));

        rig.wiretap.onWrite = write -> write;
        once.install(rig.spec, 3, model(3));
        assertThat(rig.wiretap.bids()).as("one for each job, so the stream was kept").isEqualTo(2);
      }
    }
  }

  /** https://github.com/sonic-net/DASH/issues/582 */
  @Test
  void aModelTooLargeForTheDeclaredSizeIsRefusedBeforeAnyWrite(@TempDir Path folder)
      throws IOException {
    var layout = WireFormatTest.WIDE;
    try (var rig =
            new Rig(Dialect.PI, Pipeline.of(layout), SoftwareSwitch.Builder::withoutProgram);
        var job = new TestJob(layout)) {
      var p4info = P4Infos.of(rig.pipeline).toBuilder();
      p4info.getTablesBuilderList().forEach(table -> table.setSize(1024));
      SwitchSpec spec = Specs.with(rig.spec, "program", Specs.program(folder, p4info.build(), "x"));

      assertThat(
              job.expect(job.goal(spec, 1, RandomModels.catalogue(layout, 1)), State.FAILED)
                  .detail())
          .contains("does not fit", "lutra.model.wide.lut_000", "holds 1024");
      assertThat(rig.wiretap.updates()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"UNKNOWN", "RESOURCE_EXHAUSTED"})
  void aTableThatFillsHalfwayIsTriedABoundedNumberOfTimes(Status.Code full) {
    var settings = TestJob.settings("batchSize: 200");
    try (var rig = new Rig(Dialect.PI);
        var job = new TestJob(LAYOUT, "job", settings, Clock.systemUTC())) {
      job.install(rig.spec, 1, model(1));
      var room = new AtomicInteger(600);
      rig.wiretap.onWrite =
          write -> {
            if (write.getUpdatesCount() > 50 && room.addAndGet(-write.getUpdatesCount()) < 0) {
              throw rejection(write, index -> true, full);
            }
            return write;
          };
      job.keeper.want(job.goal(rig.spec, 2, model(2)));
      SwitchStatus status = job.awaitStatus(rig.spec, s -> s.detail().startsWith("gave up"));
      assertThat(status.detail()).contains("after 5 tries", full.name());

      // A new plan reaches the old model, and is no reason to try the new one again.
      job.keeper.want(new Serve(rig.spec, 2, Shares.allTo("single"), Policy.DEFAULT, 0));
      status = job.awaitStatus(rig.spec, s -> s.shares().equals(Shares.allTo("single")));
      rig.wiretap.clear();
      rig.awaitPolls();

      assertThat(status.state()).isEqualTo(State.FAILED);
      assertThat(rig.wiretap.updates()).isEmpty();
      assertThat(job.keeper.tally().errors(Reason.REJECTED)).isEqualTo(5);
      rig.assertServes(1, model(1));
    }
  }

  private static StatusRuntimeException rejection(
      WriteRequest write, IntPredicate fails, Status.Code code) {
    var status = com.google.rpc.Status.newBuilder().setCode(Status.Code.UNKNOWN.value());
    for (int i = 0; i < write.getUpdatesCount(); i++) {
      var error = P4RuntimeOuterClass.Error.newBuilder();
      if (fails.test(i)) {
        error.setCanonicalCode(code.value()).setMessage("x".repeat(400));
      }
      status.addDetails(Any.pack(error.build()));
    }
    return StatusProto.toStatusRuntimeException(status.build());
  }
}
