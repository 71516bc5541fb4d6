package io.lutra.rollout;

import com.google.common.collect.Iterables;
import io.lutra.control.Event;
import io.lutra.fleet.SwitchStatus;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.rollout.RolloutSettings.Mode;
import io.lutra.rollout.RolloutState.Phase;
import io.lutra.rollout.RolloutState.Trial;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a candidate to a canary and then to the fleet, and takes it back if it does harm. */
public final class Rollout {
  /** Recent labelled traffic counts most in choosing the canary: it halves this often. */
  private static final long TRAFFIC_HALF_LIFE_MILLIS = 10_000;

  private final RolloutSettings settings;
  private final double maxFalseAlarmRate;
  private final Ledger ledger;
  private final Map<String, Double> labelledTraffic = new HashMap<>();
  private Map<String, SwitchStatus> statuses = Map.of();
  private Optional<Trial> watched = Optional.empty();
  private @Nullable Evidence evidence;
  private long watchedSinceMillis;
  private long nextHalvingMillis;
  private long foreignVersion;

  public Rollout(
      RolloutSettings settings,
      double maxFalseAlarmRate,
      Layout layout,
      ModelStore store,
      Optional<Catalogue> initial,
      Executor worker,
      Consumer<Event> events) {
    this.settings = settings;
    this.maxFalseAlarmRate = maxFalseAlarmRate;
    this.ledger = new Ledger(store, layout, settings.keepVersions(), initial, worker, events);
  }

  /** Whether the stored state has been read. Until then nothing is known to be live. */
  public boolean ready() {
    return ledger.resumed();
  }

  public boolean takesCandidates() {
    return ledger.idle() && !state().pinned() && state().in(Phase.CANARY).isEmpty();
  }

  public RolloutState state() {
    return ledger.state();
  }

  /** The catalogue of a version that {@link #state} names; none for 0. */
  public Optional<Catalogue> catalogue(long version) {
    return version == 0 ? Optional.empty() : Optional.of(ledger.catalogue(version));
  }

  public int evidenceRows() {
    return evidence == null ? 0 : evidence.rows();
  }

  public void propose(Catalogue candidate) {
    ledger.submit(steps -> steps.offer(candidate, "it passed the gate"));
  }

  public void deploy(Catalogue candidate, String commandId, Consumer<Optional<String>> reply) {
    ledger.submit(
        steps -> steps.offer(candidate, "an operator sent it past the gate"), commandId, reply);
  }

  public void approve(Optional<Long> version, String commandId, Consumer<Optional<String>> reply) {
    if (settings.mode() == Mode.ADVICE) {
      reply.accept(Optional.of("the job is in advice mode, and writes to no switch"));
      return;
    }
    Optional<String> canary = chooseCanary();
    ledger.submit(steps -> steps.start(version, canary), commandId, reply);
  }

  public void rollBack(Optional<Long> version, String commandId, Consumer<Optional<String>> reply) {
    String reason = "an operator asked";
    ledger.submit(
        steps ->
            version.isPresent()
                ? steps.rollBackTo(version.get(), reason)
                : steps.rollBack(reason, Map.of()),
        commandId,
        reply);
  }

  public void pin(Optional<Long> version, String commandId, Consumer<Optional<String>> reply) {
    ledger.submit(steps -> steps.pin(version), commandId, reply);
  }

  public void unpin(String commandId, Consumer<Optional<String>> reply) {
    ledger.submit(Steps::unpin, commandId, reply);
  }

  public void observe(Observation labelled) {
    labelledTraffic.merge(labelled.switchName(), 1.0, Double::sum);
    if (evidence != null && ranUnder(watched.orElseThrow(), labelled)) {
      evidence.add(labelled);
    }
  }

  /** A report names its version. For a plain frame, the switch must be known to hold it. */
  private boolean ranUnder(Trial trial, Observation row) {
    if (row.version() != Observation.NO_REPORT) {
      return row.version() == trial.version();
    }
    SwitchStatus status = statuses.get(row.switchName());
    return status != null
        && status.version() == trial.version()
        && row.timeMillis() >= trial.sinceMillis();
  }

  /** Makes whatever move is due, given the latest status of each switch in the fleet. */
  public void advance(Map<String, SwitchStatus> fleet, long nowMillis) {
    statuses = fleet;
    if (nowMillis >= nextHalvingMillis) {
      nextHalvingMillis = nowMillis + TRAFFIC_HALF_LIFE_MILLIS;
      labelledTraffic.keySet().retainAll(fleet.keySet());
      labelledTraffic.replaceAll((name, rows) -> rows / 2);
    }
    if (ledger.idle() && settings.mode() != Mode.ADVICE) {
      nextStep(nowMillis).ifPresent(ledger::submit);
    }
    ledger.advance(
        fleet.values().stream().mapToLong(SwitchStatus::version).max().orElse(0), nowMillis);
    Optional<Trial> trial = state().trial().filter(current -> current.phase() != Phase.WAITING);
    if (!trial.equals(watched)) {
      watched = trial;
      watchedSinceMillis = nowMillis;
      evidence = trial.map(this::newEvidence).orElse(null);
    }
  }

  private Evidence newEvidence(Trial trial) {
    long before =
        trial.phase() == Phase.CANARY ? state().stable() : Iterables.getLast(state().history());
    return new Evidence(ledger.catalogue(trial.version()), ledger.catalogue(before));
  }

  private Optional<Ledger.Step> nextStep(long nowMillis) {
    for (SwitchStatus status : statuses.values()) {
      // A switch that another controller holds is not the job's to answer for.
      boolean ahead =
          status.version() > state().versionFor(status.name()) && status.version() > foreignVersion;
      if (ahead
          && status.state() == SwitchStatus.State.AHEAD
          && status.version() > state().stable()) {
        foreignVersion = state().stable() == 0 ? status.version() : 0;
        return Optional.of(steps -> steps.overtake(status.name(), status.version()));
      }
    }
    if (state().stable() != 0) {
      foreignVersion = 0;
    }
    if (state().in(Phase.WAITING).isPresent()) {
      Optional<String> canary = chooseCanary();
      boolean starts =
          settings.mode() == Mode.AUTO && (state().stable() == 0 || canary.isPresent());
      return starts
          ? Optional.of(steps -> steps.start(Optional.empty(), canary))
          : Optional.empty();
    }
    return evidence == null
        ? Optional.empty()
        : judge(watched.orElseThrow(), evidence, nowMillis - watchedSinceMillis);
  }

  private Optional<Ledger.Step> judge(Trial trial, Evidence seen, long elapsedMillis) {
    Map<String, ?> details = seen.details();
    boolean enough = seen.rows() >= settings.minEvidence();
    Optional<String> fault =
        enough ? seen.fault(settings.maxAccuracyLoss(), maxFalseAlarmRate) : Optional.empty();
    if (fault.isPresent()) {
      return Optional.of(steps -> steps.rollBack(fault.get(), details));
    }
    if (trial.phase() == Phase.FLEET) {
      return elapsedMillis >= settings.watchFor().toMillis()
          ? Optional.of(steps -> steps.settle(details))
          : Optional.empty();
    }
    if (enough && elapsedMillis >= settings.canaryFor().toMillis()) {
      return Optional.of(steps -> steps.promote(details));
    }
    return elapsedMillis >= settings.canaryTimeout().toMillis()
        ? Optional.of(steps -> steps.rollBack("the canary saw too few labelled packets", details))
        : Optional.empty();
  }

  private Optional<String> chooseCanary() {
    return statuses.values().stream()
        .filter(status -> status.state() == SwitchStatus.State.IN_SYNC)
        .map(SwitchStatus::name)
        .filter(name -> settings.canary().orElse(name).equals(name))
        .max(
            Comparator.comparing((String name) -> labelledTraffic.getOrDefault(name, 0.0))
                .thenComparing(Comparator.reverseOrder()));
  }
}
