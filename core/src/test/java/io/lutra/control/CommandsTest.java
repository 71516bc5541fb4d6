package io.lutra.control;

import static io.lutra.control.LearningLoopTest.AND_RECON_ON_PORT_2;
import static io.lutra.control.LearningLoopTest.rigWithGoodModel;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.control.Detections.Detection;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.labels.Packets;
import io.lutra.packet.Prefix;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CommandsTest {
  private final Rig rig = rigWithGoodModel();

  private Policy policy() {
    return ((SwitchGoal.Serve) rig.goals.get("s1")).policy();
  }

  private void learnVersionTwo() {
    rig.labels = AND_RECON_ON_PORT_2;
    rig.runUntil(() -> !rig.events(Event.Type.SETTLED).isEmpty());
    rig.labels = port -> null;
  }

  @Test
  void policyAndAllowListReachTheSwitchesAndSurviveARestart() {
    rig.order(new Order.SetAction("DoS", Policy.Action.DROP));
    rig.order(new Order.Allow(Prefix.parse("10.1.0.0/16"), true));
    rig.order(new Order.Allow(Prefix.parse("10.2.0.0/16"), true));
    rig.order(new Order.Allow(Prefix.parse("10.2.3.4/16"), false));
    rig.start(rig.controller.state()).run(1);

    assertThat(policy().actions()).containsEntry("dos", Policy.Action.DROP);
    assertThat(policy().allow()).containsExactly(Prefix.parse("10.1.0.0/16"));
  }

  @Test
  void aStopToDroppingHoldsUntilItIsLifted() {
    rig.order(new Order.Dropping(false));
    rig.order(new Order.SetAction("dos", Policy.Action.DROP));
    assertThat(policy().actions()).isEmpty();

    rig.order(new Order.Dropping(true));

    assertThat(policy().actions()).containsEntry("dos", Policy.Action.DROP);
  }

  @Test
  void aBadOrderIsRefusedWithItsCauseAndChangesNothing() {
    assertThat(rig.order(new Order.SetAction("normal", Policy.Action.DROP)).reason())
        .isEqualTo("normal traffic is always forwarded");
    assertThat(rig.order(new Order.RemoveSwitch("s11")).reason()).contains("did you mean 's1'?");
    assertThat(rig.order(new Order.AddSwitch(SwitchSpec.of("twin", "127.0.0.1:9559", 0))).reason())
        .contains("two switches are device 0");
    assertThat(rig.order(new Order.Rollback(Optional.empty())).reason())
        .isEqualTo("there is no earlier version to roll back to");
    assertThat(rig.order(new Order.Deploy(new byte[] {1})).reason())
        .isEqualTo("not a Lutra catalogue");
    assertThat(rig.controller.state().overrides()).isEqualTo(Overrides.NONE);
  }

  @Test
  void switchesComeAndGoWithoutLosingWhatWasLearned() {
    rig.order(new Order.AddSwitch(SwitchSpec.of("s4", "127.0.0.1:9560", 1)));
    rig.order(new Order.RemoveSwitch("s2"));
    rig.run(1);

    assertThat(rig.version("s4")).isEqualTo(1);
    assertThat(rig.goals.get("s2")).isInstanceOf(SwitchGoal.Release.class);
    assertThat(rig.controller.view().switches())
        .extracting(JobView.SwitchView::name)
        .containsExactly("s1", "s3", "s4");
  }

  @Test
  void aRollbackIsANewVersionAndIsNotRepeatedAfterARestore() {
    learnVersionTwo();
    Controller.State checkpoint = rig.controller.state();
    Command rollback = Command.of(new Order.Rollback(Optional.of(1L)), rig.nowMillis);
    rig.controller.command(rollback, rig.nowMillis);
    rig.run(1);

    rig.start(checkpoint).controller.command(rollback, rig.nowMillis);
    rig.run(1);

    assertThat(rig.versions()).containsOnly(3L);
    assertThat(rig.verdicts("s1")).startsWith("normal", "dos", "normal");
  }

  @Test
  void ofOldCommandsOnlyStandingOrdersCount() {
    learnVersionTwo();
    long yesterday = rig.nowMillis - 900_000;

    rig.controller.command(
        Command.of(new Order.Rollback(Optional.empty()), yesterday), rig.nowMillis);
    rig.controller.command(
        Command.of(new Order.SetAction("dos", Policy.Action.MARK), yesterday), rig.nowMillis);
    rig.run(1);

    assertThat(rig.versions()).containsOnly(2L);
    assertThat(policy().actions()).containsEntry("dos", Policy.Action.MARK);
  }

  @Test
  void aPinHoldsAcrossAStartWithNoStateUntilItIsLifted() {
    rig.order(new Order.Pin(Optional.empty()));
    rig.start().labels = AND_RECON_ON_PORT_2;
    rig.run(30);
    assertThat(rig.versions()).containsOnly(1L);

    rig.order(new Order.Unpin());

    rig.runUntil(() -> rig.versions().equals(List.of(2L, 2L, 2L)));
  }

  @Test
  void theStoreKeepsTheNewestVersionsAndThoseInUse() {
    for (int copy = 0; copy < 12; copy++) {
      rig.order(new Order.Rollback(Optional.of(rig.version("s1"))));
      rig.step();
    }

    assertThat(rig.store.versions()).containsExactly(7L, 8L, 9L, 10L, 11L, 12L, 13L);
  }

  @Test
  void aJobWithNoStateAdoptsTheVersionOnTheSwitches() {
    rig.store.rollout = Optional.empty();
    rig.labels = port -> null;

    rig.start().run(2);

    assertThat(rig.controller.view().version()).isEqualTo(1);
    assertThat(rig.held.values()).containsOnly(List.of(0L, 1L));
  }

  @Test
  void aSwitchWithAHigherForeignVersionIsOvertaken() {
    rig.held.get("s2").add(40L);

    rig.run(2);

    assertThat(rig.versions()).containsOnly(41L);
  }

  @Test
  void recordsOfAnUnknownSwitchAreCountedAndNotLearnedFrom() {
    var before = rig.controller.view().learning().sampleRows();

    rig.controller.observe(Packets.tcp("stranger", rig.nowMillis, 1, 2, 3).labelled("worm"));

    assertThat(rig.controller.unknownSwitchRecords()).isEqualTo(1);
    assertThat(rig.controller.view().learning().sampleRows()).isEqualTo(before);
  }

  @Test
  void aSpoofedFloodMakesFewAlertsThatStillAddUp() {
    for (int packet = 0; packet < 100_000; packet++) {
      rig.controller.observe(
          new Detection(
              Prefix.host(0, packet), Prefix.host(0, packet % 1_000), 1, "s1", 4, packet, packet));
    }
    rig.run(2);

    assertThat(rig.alerts)
        .hasSize((Detections.MAX_TARGETS + 1) * (Detections.MAX_SOURCES_PER_TARGET + 1))
        .allMatch(alert -> alert.className().equals("dos"));
    assertThat(rig.alerts.stream().mapToLong(Alert::packets).sum()).isEqualTo(400_000);
  }
}
