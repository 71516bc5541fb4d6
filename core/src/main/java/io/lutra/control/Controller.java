package io.lutra.control;

import io.lutra.allocation.Planner;
import io.lutra.control.Detections.Detection;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchStatus;
import io.lutra.labels.Observation;
import io.lutra.learning.FeatureCounts;
import io.lutra.learning.Learner;
import io.lutra.learning.Retraining;
import io.lutra.learning.Trainer;
import io.lutra.learning.TrainingSample;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.rates.SwitchRate;
import io.lutra.rollout.ModelStore;
import io.lutra.rollout.Rollout;
import io.lutra.rollout.RolloutSettings;
import io.lutra.rollout.RolloutState;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * The loop: takes what is observed, and decides what each switch should hold. One thread calls it,
 * and no call blocks, since training and the store are left to workers.
 */
public final class Controller {
  /** What a checkpoint keeps. Which versions are live is in the model store. */
  public record State(Overrides overrides, Planner.State planner, TrainingSample.State sample) {
    public static State startingFrom(TrainingSample.State sample) {
      return new State(Overrides.NONE, Planner.State.EMPTY, sample);
    }
  }

  public record Workers(Trainer trainer, Executor training, ModelStore store, Executor storing) {}

  private final ControlSettings settings;
  private final Layout layout;
  private final Outputs outputs;
  private final Fleet fleet;
  private final Learner learner;
  private final Rollout rollout;
  private final CommandDesk desk;
  private final Detections detections = new Detections();
  private long followedVersion;
  private long nextAlertsMillis;
  private long unknownSwitchRecords;

  /**
   * @param initial goes live if the store has no live version for this layout
   */
  public Controller(
      ControlSettings settings,
      Layout layout,
      Optional<Catalogue> initial,
      State state,
      Workers workers,
      Outputs outputs) {
    this.settings = settings;
    this.layout = layout;
    this.outputs = outputs;
    double falseAlarmLimit = settings.policy().maxFalseAlarmRate();
    boolean adviceOnly = settings.rollout().mode() == RolloutSettings.Mode.ADVICE;
    fleet = new Fleet(settings.allocation(), state.planner(), adviceOnly, outputs);
    learner =
        new Learner(
            new Retraining(settings.learning(), layout, workers.trainer(), falseAlarmLimit),
            state.sample(),
            workers.training(),
            outputs::event);
    rollout =
        new Rollout(
            settings.rollout(),
            falseAlarmLimit,
            layout,
            workers.store(),
            initial,
            workers.storing(),
            outputs::event);
    desk =
        new CommandDesk(
            settings, state.overrides(), fleet, learner, rollout, this::view, outputs::event);
  }

  public void command(Command command, long nowMillis) {
    desk.take(command, nowMillis);
  }

  public void observe(SwitchStatus status) {
    ifKnown(status.name(), managed -> fleet.observe(managed, status));
  }

  public void observe(SwitchRate rate) {
    ifKnown(rate.switchName(), managed -> fleet.observe(managed, rate));
  }

  public void observe(String switchName, SwitchCounters counters, long timeMillis) {
    ifKnown(switchName, managed -> managed.observe(counters, timeMillis));
  }

  public void observe(Observation labelled) {
    ifKnown(
        labelled.switchName(),
        managed -> {
          learner.observe(labelled);
          rollout.observe(labelled);
        });
  }

  public void observe(FeatureCounts counts) {
    learner.observe(counts);
  }

  public void observe(Detection detection) {
    ifKnown(detection.switchName(), managed -> detections.add(detection));
  }

  private void ifKnown(String source, Consumer<ManagedSwitch> action) {
    fleet.find(source).ifPresentOrElse(action, () -> unknownSwitchRecords++);
  }

  /** Makes every decision that is due. */
  public void advance(long nowMillis) {
    rollout.advance(fleet.statuses(), nowMillis);
    if (!rollout.ready()) {
      return;
    }
    // A candidate that waits for approval is the one to beat, or the same would be offered for
    // ever.
    long best =
        rollout
            .state()
            .in(RolloutState.Phase.WAITING)
            .map(RolloutState.Trial::version)
            .orElse(rollout.state().stable());
    if (best != followedVersion) {
      followedVersion = best;
      rollout.catalogue(best).ifPresent(learner::follow);
    }
    if (rollout.takesCandidates()) {
      learner.advance(nowMillis).ifPresent(rollout::propose);
    }
    fleet.advance(rollout, desk.policy(), nowMillis);
    if (nowMillis >= nextAlertsMillis) {
      nextAlertsMillis = nowMillis + settings.alertWindow().toMillis();
      List<String> classes = classes();
      for (Detection seen : detections.drain()) {
        outputs.alert(
            Alert.of(
                seen,
                seen.verdict() < classes.size()
                    ? classes.get(seen.verdict())
                    : "class " + seen.verdict()));
      }
    }
  }

  /** The newest catalogue's classes, which begin with those of the one before. */
  private List<String> classes() {
    RolloutState state = rollout.state();
    long newest =
        state.in(RolloutState.Phase.CANARY).map(RolloutState.Trial::version).orElse(state.stable());
    return rollout.catalogue(newest).map(Catalogue::classes).orElse(List.of());
  }

  public JobView view() {
    RolloutState state = rollout.state();
    Policy policy = desk.policy();
    List<String> classes = classes();
    return new JobView(
        settings.rollout().mode(),
        state.stable(),
        state.pinned(),
        state.trial(),
        rollout.evidenceRows(),
        classes,
        rollout.catalogue(state.stable()).map(Catalogue::entries).orElse(List.of()).stream()
            .map(
                entry ->
                    new JobView.ModelView(
                        entry.model().name(),
                        entry.scores(),
                        entry.model().tableEntries(),
                        policy.mayDrop(entry.scores())))
            .toList(),
        learner.view(),
        policy,
        desk.overrides().droppingStopped(),
        fleet.planner().floorUnreachable(),
        fleet.switches().stream()
            .map(
                managed ->
                    managed.view(
                        state.versionFor(managed.spec.name()),
                        fleet.planner().status(managed.spec.name()),
                        classes,
                        layout.counters()))
            .toList());
  }

  /** Records that were dropped because they named a switch outside the fleet. */
  public long unknownSwitchRecords() {
    return unknownSwitchRecords;
  }

  public State state() {
    return new State(desk.overrides(), fleet.planner().state(), learner.state());
  }
}
