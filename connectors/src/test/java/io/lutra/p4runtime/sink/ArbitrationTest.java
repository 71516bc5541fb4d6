package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.Rig.model;
import static io.lutra.p4runtime.sink.TestJob.QUICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Status;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.Specs;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.wire.ElectionId;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

/** Who may write to a switch, as jobs restart, pause and meet other controllers. */
class ArbitrationTest {
  /** https://github.com/p4lang/PI/issues/553 */
  @ParameterizedTest
  @EnumSource
  void aPausedWriterIsNotPromotedWhenItsSuccessorLeaves(Dialect dialect) throws Exception {
    SinkSettings slow = TestJob.settings("batchSize: 100, batchesInFlight: 1");
    try (var rig = new Rig(dialect);
        var zombie = new TestJob(LAYOUT, "job", slow, Clock.systemUTC())) {
      zombie.install(rig.spec, 4, model(4));
      var batches = new AtomicInteger();
      var halfway = new CountDownLatch(1);
      var resume = new CountDownLatch(1);
      rig.wiretap.onWrite =
          write -> {
            if (halfway.getCount() > 0 && batches.incrementAndGet() == 5) {
              halfway.countDown();
              Uninterruptibles.awaitUninterruptibly(resume);
            }
            return write;
          };
      zombie.keeper.want(zombie.goal(rig.spec, 5, model(5)));
      halfway.await();

      try (var successor = new TestJob(LAYOUT)) {
        successor.install(rig.spec, 6, model(6));
      }
      rig.wiretap.clear();
      resume.countDown();
      zombie.awaitStatus(rig.spec, s -> s.state() == State.DEPOSED && s.version() == 6);
      zombie.keeper.want(zombie.goal(rig.spec, 7, model(7)));
      rig.awaitPolls();

      assertThat(rig.wiretap.requests(WriteRequest.class)).isEmpty();
      assertThat(rig.wiretap.bids()).isZero();
      rig.assertServes(6, model(6));
    }
  }

  /** https://github.com/jafingerhut/p4-guide/issues/63 */
  @ParameterizedTest
  @EnumSource
  void aRestartedJobOutbidsItsOpenStreamWhateverTheClockSays(Dialect dialect) {
    Clock stopped = Clock.fixed(Clock.systemUTC().instant(), Clock.systemUTC().getZone());
    try (var rig = new Rig(dialect);
        var first = new TestJob(LAYOUT, "job", QUICK, stopped);
        var second = new TestJob(LAYOUT, "job", QUICK, stopped);
        var third =
            new TestJob(LAYOUT, "job", QUICK, Clock.offset(stopped, Duration.ofHours(-1)))) {
      first.install(rig.spec, 1, model(1));
      second.install(rig.spec, 2, model(2));
      third.install(rig.spec, 3, model(3));

      rig.assertServes(3, model(3));
      assertThat(second.awaitStatus(rig.spec, s -> s.state() == State.DEPOSED).detail())
          .contains("another writer of this job");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anotherControllerIsDisplacedOnlyByATakeOverAndOnlyOnce(Dialect dialect) {
    try (var rig = new Rig(dialect);
        var job = new TestJob(LAYOUT);
        var other = new RawClient(rig.spec.address())) {
      // The id of the P4 tutorials, and the lowest that Stratum allows.
      assertThat(other.bid(0, 1)).isEqualTo(Status.Code.OK);
      Serve goal = job.goal(rig.spec, 1, model(1));
      long lastWeek = System.currentTimeMillis() - Duration.ofDays(7).toMillis();
      assertThat(job.expect(takingOver(goal, lastWeek), State.DEPOSED).detail())
          .contains("another controller (election id 0:1) is primary");
      rig.awaitPolls();
      assertThat(rig.wiretap.bids()).isZero();

      Serve ordered = takingOver(goal, System.currentTimeMillis());
      job.reach(ordered);
      assertThat(other.nextNotice()).isEqualTo(Status.Code.ALREADY_EXISTS);

      assertThat(other.bid(Long.MAX_VALUE, 0)).isEqualTo(Status.Code.OK);
      job.expect(ordered, State.DEPOSED);
      other.leave();
      rig.wiretap.clear();
      rig.awaitPolls();
      assertThat(rig.wiretap.bids()).isZero();

      job.reach(takingOver(goal, ordered.takeOverMillis() + 1));
    }
  }

  @ParameterizedTest
  @EnumSource
  void askingWhoIsPrimaryDisturbsNobody(Dialect dialect) {
    try (var rig = new Rig(dialect);
        var job = new TestJob(LAYOUT);
        var other = new RawClient(rig.spec.address())) {
      other.bid(0, 2);
      job.expect(job.goal(rig.spec, 1, model(1)), State.DEPOSED);

      assertThat(other.leave()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPushNeedsATakeOverToDisplaceALiveJob(Dialect dialect) {
    try (var rig = new Rig(dialect);
        var job = new TestJob(LAYOUT)) {
      job.install(rig.spec, 1, model(1));

      assertThatThrownBy(
              () -> Push.run(rig.spec, QUICK, model(2), "cascade", Policy.DEFAULT, false))
          .hasMessageContaining("another Lutra job or command");
      job.install(rig.spec, 2, model(2));

      assertThat(Push.run(rig.spec, QUICK, model(3), "cascade", Policy.DEFAULT, true).version())
          .isEqualTo(3);
      job.awaitStatus(rig.spec, s -> s.state() == State.DEPOSED && s.version() == 3);
    }
  }

  @Test
  void aRoleLetsLutraWorkBesideTheHostsController() {
    try (var rig = new Rig(Dialect.STRATUM);
        var job = new TestJob(LAYOUT);
        var host = new RawClient(rig.spec.address())) {
      host.bid(1, "forwarding", new ElectionId(0, 5));
      SwitchSpec withRole = Specs.with(rig.spec, "role", "lutra");
      job.install(withRole, 1, model(1));

      assertThat(host.leave()).isEmpty();
      assertThat(rig.wiretap.requests(WriteRequest.class))
          .extracting(WriteRequest::getRole)
          .containsOnly("lutra");
    }
  }

  private static Serve takingOver(Serve goal, long millis) {
    return new Serve(goal.spec(), goal.version(), goal.shares(), goal.policy(), millis);
  }
}
