package io.lutra.control;

import static io.lutra.control.Event.Type.CANARY;
import static io.lutra.control.Event.Type.CANDIDATE;
import static io.lutra.control.Event.Type.GATE_REFUSED;
import static io.lutra.control.Event.Type.PROMOTED;
import static io.lutra.control.Event.Type.RETRAIN_FAILED;
import static io.lutra.control.Event.Type.RETRAIN_SKIPPED;
import static io.lutra.control.Event.Type.RETRAIN_STARTED;
import static io.lutra.control.Event.Type.ROLLED_BACK;
import static io.lutra.control.Event.Type.SETTLED;
import static io.lutra.control.Event.Type.STORE_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.fleet.SwitchGoal;
import io.lutra.learning.Trainer;
import io.lutra.model.CatalogueFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class LearningLoopTest {
  static final List<String> CLASSES = List.of("normal", "dos");
  static final IntFunction<String> DOS_ON_PORT_1 =
      port -> port == 1 ? "dos" : port == 2 ? null : "normal";
  static final IntFunction<String> AND_RECON_ON_PORT_2 =
      port -> port == 2 ? "recon" : DOS_ON_PORT_1.apply(port);

  /** Every switch holds version 1, which the job learned itself. */
  static Rig rigWithGoodModel() {
    Rig rig = new Rig().start();
    rig.labels = DOS_ON_PORT_1;
    rig.runUntil(() -> rig.versions().equals(List.of(1L, 1L, 1L)));
    rig.run(3);
    rig.events.clear();
    return rig;
  }

  private static Order badModel() {
    return new Order.Deploy(CatalogueFormat.encode(PortModels.catalogue(CLASSES, 1, 1)));
  }

  @Test
  void aNewClassIsNoticedLearnedAndGoesToTheCanaryFirst() {
    Rig rig = rigWithGoodModel();

    rig.labels = AND_RECON_ON_PORT_2;
    rig.runUntil(() -> !rig.events(CANARY).isEmpty());
    rig.run(1);
    assertThat(rig.versions()).containsExactlyInAnyOrder(1L, 1L, 2L);
    rig.runUntil(() -> !rig.events(SETTLED).isEmpty());

    assertThat(rig.events(RETRAIN_STARTED))
        .extracting(Event::reason)
        .containsExactly("recall of recon on fresh labels is 0.00");
    assertThat(rig.versions()).containsOnly(2L);
    assertThat(rig.verdicts("s3")).startsWith("normal", "dos", "recon", "normal");
    assertThat(rig.store.catalogues.get(2L).classes()).containsExactly("normal", "dos", "recon");
  }

  @Test
  void aCandidateThatIsNoBetterIsRefused() {
    Rig rig = rigWithGoodModel();

    rig.run(45);

    assertThat(rig.events(GATE_REFUSED))
        .hasSize(2)
        .allMatch(event -> event.reason().contains("does not beat the live"));
    assertThat(rig.versions()).containsOnly(1L);
  }

  @Test
  void shuffledLabelsNeverReplaceAGoodModel() {
    Rig rig = rigWithGoodModel();
    var random = new Random(2);

    rig.labels = port -> DOS_ON_PORT_1.apply(random.nextInt(8));
    rig.run(200);

    assertThat(rig.events(GATE_REFUSED)).isNotEmpty();
    assertThat(rig.versions()).containsOnly(1L);
  }

  @Test
  void labelsOfOneClassNeverReplaceAGoodModel() {
    for (String only : CLASSES) {
      Rig rig = rigWithGoodModel();

      rig.labels = port -> only;
      rig.run(200);

      assertThat(rig.events(RETRAIN_STARTED).size() + rig.events(RETRAIN_SKIPPED).size())
          .isPositive();
      assertThat(rig.versions()).as("all labelled " + only).containsOnly(1L);
    }
  }

  @Test
  void aBenignHostThatIsWronglyAccusedNeverReplacesAGoodModel() {
    Rig rig = rigWithGoodModel();

    rig.labels = port -> port == 5 ? "dos" : DOS_ON_PORT_1.apply(port);
    rig.run(200);

    assertThat(rig.events(RETRAIN_STARTED))
        .anyMatch(event -> (int) event.details().get("disputedHosts") >= 4);
    assertThat(rig.versions()).containsOnly(1L);
  }

  @Test
  void withOneClassOrNoRowsOfALiveClassItSkipsAndSaysWhy() {
    Rig fresh = new Rig().start();
    fresh.labels = port -> "normal";
    fresh.run(3);
    Rig seeded = new Rig();
    seeded.initial = Optional.of(PortModels.catalogue(CLASSES, 0, 1));
    seeded.start().labels = port -> port == 2 ? "recon" : port == 1 ? null : "normal";
    seeded.run(3);

    assertThat(fresh.events(RETRAIN_SKIPPED))
        .extracting(Event::reason)
        .containsOnly("only one class has enough labelled rows");
    assertThat(seeded.events(RETRAIN_SKIPPED))
        .extracting(Event::reason)
        .containsOnly("too few labelled rows of dos");
    assertThat(seeded.versions()).containsOnly(1L);
  }

  @Test
  void aBadModelForcedPastTheGateIsRolledBackFromTheCanaryAlone() {
    Rig rig = rigWithGoodModel();

    rig.order(badModel());
    rig.run(5);

    assertThat(rig.events(ROLLED_BACK))
        .singleElement()
        .extracting(Event::reason)
        .asString()
        .startsWith("false alarms");
    assertThat(rig.held.values())
        .containsExactlyInAnyOrder(
            List.of(0L, 1L, 2L, 3L), List.of(0L, 1L, 3L), List.of(0L, 1L, 3L));
    assertThat(rig.verdicts("s1")).startsWith("normal", "dos");
  }

  @Test
  void aCanaryThatSawNoEvidenceHasNotPassed() {
    Rig rig = rigWithGoodModel();
    rig.labels = port -> null;

    rig.order(badModel());
    rig.run(12);

    assertThat(rig.events(PROMOTED)).isEmpty();
    assertThat(rig.events(ROLLED_BACK))
        .extracting(Event::reason)
        .containsExactly("the canary saw too few labelled packets");
  }

  @Test
  void harmThatShowsOnlyInTheFleetRollsTheFleetBack() {
    Rig rig = rigWithGoodModel();
    rig.labels = port -> port == 0 ? null : DOS_ON_PORT_1.apply(port);
    rig.order(badModel());
    rig.runUntil(() -> rig.versions().equals(List.of(2L, 2L, 2L)));

    rig.labels = DOS_ON_PORT_1;
    rig.run(2);

    assertThat(rig.versions()).containsOnly(3L);
    assertThat(rig.verdicts("s2")).startsWith("normal", "dos");
  }

  @Test
  void aFailedOrStuckTrainerLeavesTheLoopRunning() {
    Rig rig = rigWithGoodModel();
    Trainer working = rig.trainer;
    rig.trainer =
        (data, layout, live, limit, seed) -> {
          throw new OutOfMemoryError("native");
        };
    rig.labels = AND_RECON_ON_PORT_2;
    rig.runUntil(() -> !rig.events(RETRAIN_FAILED).isEmpty());
    List<Runnable> stuck = new ArrayList<>();
    rig.trainer = working;
    rig.training = stuck::add;
    rig.run(60);

    assertThat(stuck).hasSize(1);
    assertThat(rig.order(new Order.Status()).type()).isEqualTo(Event.Type.COMMAND_DONE);
    assertThat(rig.versions()).containsOnly(1L);
    rig.training = Runnable::run;
    stuck.get(0).run();
    rig.runUntil(() -> rig.versions().equals(List.of(2L, 2L, 2L)));
  }

  @Test
  void aFullStoreHoldsTheRolloutUntilItHasRoom() {
    Rig rig = rigWithGoodModel();
    rig.store.full = true;
    rig.labels = AND_RECON_ON_PORT_2;
    rig.runUntil(() -> rig.events(STORE_FAILED).size() == 2);
    assertThat(rig.versions()).containsOnly(1L);

    rig.store.full = false;

    rig.runUntil(() -> rig.versions().equals(List.of(2L, 2L, 2L)));
  }

  @Test
  void inManualModeACandidateWaitsForApproval() {
    Rig rig = rigWithGoodModel();
    rig.mode = "manual";
    rig.start(rig.controller.state()).labels = AND_RECON_ON_PORT_2;
    rig.run(50);
    assertThat(rig.events(CANDIDATE)).hasSize(1);
    assertThat(rig.versions()).containsOnly(1L);

    assertThat(rig.order(new Order.Approve(Optional.of(7L))).reason())
        .isEqualTo("the version that is waiting is 2");
    rig.order(new Order.Approve(Optional.of(2L)));
    rig.run(4);

    assertThat(rig.versions()).containsOnly(2L);
  }

  @Test
  void inAdviceModeItLearnsAndPlansButOnlyObservesTheSwitches() {
    Rig rig = new Rig();
    rig.mode = "advice";
    rig.start().labels = DOS_ON_PORT_1;

    rig.run(10);

    assertThat(rig.events).extracting(Event::type).contains(CANDIDATE, Event.Type.PLAN);
    assertThat(rig.order(new Order.Approve(Optional.empty())).type())
        .isEqualTo(Event.Type.COMMAND_REFUSED);
    assertThat(rig.goals.values()).hasSize(3).allMatch(SwitchGoal.Observe.class::isInstance);
  }

  @Test
  void aCrashAtAnyStepOfARolloutLeavesEverySwitchOnOneKnownVersion() {
    for (boolean good : List.of(true, false)) {
      for (int steps = 0; steps < 70; steps += 1 + steps / 10) {
        Rig rig = rigWithGoodModel();
        Controller.State oldCheckpoint = rig.controller.state();
        if (good) {
          rig.labels = AND_RECON_ON_PORT_2;
        } else {
          rig.controller.command(Command.of(badModel(), rig.nowMillis), rig.nowMillis);
        }
        for (int step = 0; step < steps; step++) {
          rig.step();
        }

        rig.start(oldCheckpoint).run(12);

        assertThat(rig.versions())
            .as("after %d steps", steps)
            .containsOnly(rig.controller.view().version());
        assertThat(rig.verdicts("s1")).startsWith("normal", "dos", good ? "recon" : "normal");
      }
    }
  }
}
