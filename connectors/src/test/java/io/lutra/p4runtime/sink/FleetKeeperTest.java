package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.Rig.model;
import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.input.Yaml;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanTables;
import io.lutra.pipeline.RandomModels;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

class FleetKeeperTest {
  private static final Policy DROP_DOS = Yaml.parse("{actions: {dos: drop}}", Policy.class);
  private static final Shares HALVES = new Shares(Map.of("cascade", 30_000, "single", 30_000));

  @AutoClose private final Rig rig = new Rig(Dialect.PI);
  @AutoClose private final TestJob job = new TestJob(LAYOUT);

  @Test
  void installsModelPlanAndMirrorThenFlipsInAWriteOfItsOwn() {
    SwitchStatus status = job.install(rig.spec, 1, model(1));

    rig.assertServes(1, model(1));
    assertThat(status.residentModels()).containsExactly("cascade", "single");
    assertThat(rig.device.dataPlane().mirrorSession()).contains(new Mirroring.Session(1, 0));
    assertThat(rig.device.dataPlane().mirrorLimit()).contains(Mirroring.Limit.of(Policy.DEFAULT));
    List<WriteRequest> writes = rig.wiretap.requests(WriteRequest.class);
    assertThat(writes.get(writes.size() - 1).getUpdatesList())
        .containsExactly(
            rig.schema
                .table(Live.TABLE)
                .update(Update.Type.INSERT, rig.live().entry(rig.pipeline)));
    assertThat(job.keeper.tally().entriesWritten()).isEqualTo(rig.wiretap.updates().size());
  }

  @Test
  void anUnchangedGoalCostsNoWriteAndNoBid() {
    job.install(rig.spec, 1, model(1));
    rig.wiretap.clear();
    job.install(rig.spec, 1, model(1));
    rig.awaitPolls();

    assertThat(rig.wiretap.updates()).isEmpty();
    assertThat(rig.wiretap.bids()).isZero();
  }

  @Test
  void aRollbackToWhatTheIdleBankHoldsIsOneWrite() {
    job.install(rig.spec, 1, model(1));
    job.install(rig.spec, 2, model(2));
    rig.wiretap.clear();
    job.install(rig.spec, 3, model(1));

    rig.assertServes(3, model(1));
    assertThat(rig.wiretap.updates()).hasSize(1);
  }

  @Test
  void aPlanChangeWritesOnlyTheSelectorAndTheFlip() {
    job.install(rig.spec, 1, model(1));
    job.reach(new Serve(rig.spec, 1, Shares.NONE, Policy.DEFAULT, 0));
    rig.wiretap.clear();
    job.reach(new Serve(rig.spec, 1, HALVES, Policy.DEFAULT, 0));

    assertThat(rig.wiretap.updates())
        .extracting(update -> update.getEntity().getTableEntry().getTableId())
        .containsOnly(
            rig.schema.table(PlanTables.SELECTOR).id(), rig.schema.table(Live.TABLE).id());
  }

  @Test
  void versionZeroMirrorsWithNoModel() {
    job.reach(new Serve(rig.spec, 0, Shares.NONE, Policy.DEFAULT, 0));

    assertThat(rig.live().version()).isZero();
    assertThat(rig.entries(rig.pipeline.plan().sampling().name())).isNotEmpty();
    job.install(rig.spec, 1, model(1));
    rig.assertServes(1, model(1));
  }

  @Test
  void observingOnlyReads() {
    try (var earlier = new TestJob(LAYOUT)) {
      earlier.store.put(7L, model(1));
      earlier.reach(new Serve(rig.spec, 7, HALVES, Policy.DEFAULT, 0));
    }
    rig.wiretap.clear();
    SwitchStatus status = job.expect(new SwitchGoal.Observe(rig.spec), State.OBSERVED);
    rig.awaitPolls();

    assertThat(status.version()).isEqualTo(7);
    assertThat(status.shares()).isEqualTo(HALVES);
    assertThat(rig.wiretap.requests(StreamMessageRequest.class)).isEmpty();
    assertThat(rig.wiretap.updates()).isEmpty();
  }

  @Test
  void aSwitchThatIsAheadIsLeftAlone() {
    job.install(rig.spec, 5, model(5));
    rig.wiretap.clear();

    assertThat(job.expect(job.goal(rig.spec, 4, model(4)), State.AHEAD).version()).isEqualTo(5);
    assertThat(rig.wiretap.updates()).isEmpty();
  }

  @Test
  void anEqualVersionWithOtherEntriesIsRepairedThroughTheIdleBank() {
    try (var earlier = new TestJob(LAYOUT)) {
      earlier.install(rig.spec, 1, model(9));
    }
    int damaged = rig.live().modelBank();
    job.install(rig.spec, 1, model(1));

    rig.assertServes(1, model(1));
    assertThat(rig.live().modelBank()).isNotEqualTo(damaged);
  }

  @Test
  void theAuditFindsAnEntryRemovedBehindItsBack() {
    try (var auditor =
        new TestJob(LAYOUT, "job", TestJob.settings("auditInterval: 100ms"), Clock.systemUTC())) {
      auditor.install(rig.spec, 1, model(1));
      rig.device.dataPlane().delete(ModelBank.entries(rig.pipeline, model(1), 0).get(0).key());

      patiently().until(() -> rig.live().modelBank() == 1);
      rig.assertServes(1, model(1));
    }
  }

  @Test
  void aWriteThatIsAcknowledgedButLostIsCaughtBeforeTheFlip() {
    job.install(rig.spec, 1, model(1));
    rig.wiretap.onWrite = write -> write.toBuilder().removeUpdates(0).build();

    SwitchStatus status = job.expect(job.goal(rig.spec, 2, model(2)), State.FAILED);
    assertThat(status.detail()).containsAnyOf("read back differently", "live entry");
    assertThat(job.keeper.tally().errors(Reason.MISMATCH)).isPositive();
    rig.assertServes(1, model(1));
  }

  @Test
  void onlyResidentModelsAreInstalledAndOnlyTheyMayHaveShares() {
    try (var small =
        new Rig(
            Dialect.STRATUM, Pipeline.of(LAYOUT, List.of("cascade")), UnaryOperator.identity())) {
      assertThat(job.install(small.spec, 1, model(1)).residentModels()).containsExactly("cascade");
      small.assertServes(1, model(1));
      small.wiretap.clear();

      SwitchStatus status =
          job.expect(new Serve(small.spec, 1, HALVES, Policy.DEFAULT, 0), State.FAILED);
      assertThat(status.detail()).contains("no tables for model 'single'");
      assertThat(status.shares()).isEqualTo(Shares.allTo("cascade"));
      assertThat(small.wiretap.updates()).isEmpty();
    }
  }

  @Test
  void aProgramOfAnotherLayoutIsRefused() {
    try (var other = new TestJob(Layouts.DEFAULT)) {
      var goal = other.goal(rig.spec, 1, RandomModels.constant(Layouts.DEFAULT, 0));

      assertThat(other.expect(goal, State.FAILED).detail())
          .contains("the program has layout " + Pipeline.fingerprint(LAYOUT));
      assertThat(rig.wiretap.updates()).isEmpty();
    }
  }

  @Test
  void whileACatalogueIsMissingTheLiveModelStillFollowsThePolicy() {
    job.store.put(1L, model(1));
    job.reach(new Serve(rig.spec, 1, HALVES, DROP_DOS, 0));
    assertThat(livePolicyEntries()).isPositive();

    var goal = new Serve(rig.spec, 2, HALVES, Policy.DEFAULT, 0);
    assertThat(job.expect(goal, State.FAILED).detail()).contains("cannot load version 2");
    assertThat(livePolicyEntries()).isZero();

    job.store.put(2L, model(2));
    job.reach(goal);
    rig.assertServes(2, model(2));
  }

  @Test
  void aStopOutlastsTheJobUntilItsOwnPolicyDropsNothing() {
    var dropping = new Serve(rig.spec, 1, HALVES, DROP_DOS, 0);
    job.store.put(1L, model(1));
    job.reach(dropping);
    Live before = rig.live();
    rig.wiretap.clear();

    assertThat(StopDropping.on(rig.spec, TestJob.QUICK)).isTrue();
    assertThat(rig.wiretap.updates()).hasSize(1);
    assertThat(rig.live()).isEqualTo(new Live(before.modelBank(), before.planBank(), 1, false));
    assertThat(StopDropping.on(rig.spec, TestJob.QUICK)).isFalse();
    job.awaitStatus(rig.spec, status -> status.state() == State.DEPOSED);

    try (var restarted = new TestJob(LAYOUT)) {
      restarted.store.put(1L, model(1));
      assertThat(restarted.reach(dropping).detail()).contains("stopped dropping");
      assertThat(rig.live().dropping()).isFalse();

      restarted.reach(new Serve(rig.spec, 1, Shares.NONE, Policy.DEFAULT, 0));
      assertThat(livePolicyEntries()).isZero();
      restarted.reach(dropping);
      assertThat(rig.live().dropping()).isTrue();
    }
  }

  @Test
  void aReleasedSwitchKeepsItsModelAndIsFreeForOthers() {
    job.install(rig.spec, 1, model(1));
    job.keeper.want(new SwitchGoal.Release(rig.spec));

    assertThat(job.keeper.count(State.IN_SYNC)).isZero();
    rig.assertServes(1, model(1));
    patiently()
        .ignoreExceptions()
        .until(
            () ->
                Push.run(rig.spec, TestJob.QUICK, model(2), "cascade", Policy.DEFAULT, false)
                    != null);
    assertThat(rig.live().version()).isEqualTo(2);
  }

  private long livePolicyEntries() {
    return rig.entries(rig.pipeline.plan().policy().name()).stream()
        .filter(entry -> entry.key().bank() == rig.live().planBank())
        .count();
  }
}
