package io.lutra.rollout;

import static io.lutra.input.BadInputException.require;

import io.lutra.control.Event;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.rollout.RolloutState.Phase;
import io.lutra.rollout.RolloutState.Trial;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The moves of a rollout from one state. They read and write the store, so a worker makes them. */
final class Steps {
  /** A new state, and what to tell operators once it is stored. */
  record Move(RolloutState state, Optional<Event> event) {}

  private final ModelStore store;
  private final Layout layout;
  private final RolloutState state;
  private final long highestOnSwitches;
  private final long nowMillis;

  Steps(
      ModelStore store, Layout layout, RolloutState state, long highestOnSwitches, long nowMillis) {
    this.store = store;
    this.layout = layout;
    this.state = state;
    this.highestOnSwitches = highestOnSwitches;
    this.nowMillis = nowMillis;
  }

  /** Carries on from the store. Models of another layout cannot run, so they are set aside. */
  Move resume(Optional<Catalogue> initial) throws IOException {
    RolloutState stored = store.loadRollout().orElse(RolloutState.EMPTY);
    for (long version : stored.inUse()) {
      if (!store.load(version).layout().equals(layout)) {
        stored = stored.restored(0, List.of()).withPin(false);
        break;
      }
    }
    if (stored.stable() != 0 || initial.isEmpty()) {
      return new Move(stored, Optional.empty());
    }
    long version =
        new Steps(store, layout, stored, highestOnSwitches, nowMillis).publish(initial.get());
    return move(
        stored.advancedTo(version), Event.Type.PROMOTED, "the initial models", version, Map.of());
  }

  /** Stores a candidate to wait for approval, or for a canary. */
  Move offer(Catalogue candidate, String reason) throws IOException {
    require(candidate.layout().equals(layout), "these models have another layout than the job");
    require(!state.pinned(), "version %d is pinned; unpin it first", state.stable());
    require(state.in(Phase.CANARY).isEmpty(), "another version is on the canary");
    long version = publish(candidate);
    RolloutState next = state.withTrial(new Trial(version, Phase.WAITING, "", nowMillis));
    return move(
        next, Event.Type.CANDIDATE, reason, version, Map.of("classes", candidate.classes()));
  }

  /** A first model has nothing to be compared with or rolled back to, so it needs no canary. */
  Move start(Optional<Long> version, Optional<String> canary) {
    Optional<Trial> waiting = state.in(Phase.WAITING);
    require(waiting.isPresent(), "no version is waiting");
    long candidate = waiting.orElseThrow().version();
    require(version.orElse(candidate) == candidate, "the version that is waiting is %d", candidate);
    if (state.stable() == 0) {
      return move(
          state.advancedTo(candidate), Event.Type.PROMOTED, "the first model", candidate, Map.of());
    }
    require(canary.isPresent(), "no switch is ready to be the canary");
    RolloutState next =
        state.withTrial(new Trial(candidate, Phase.CANARY, canary.orElseThrow(), nowMillis));
    return move(
        next,
        Event.Type.CANARY,
        "trying it on " + canary.orElseThrow(),
        candidate,
        Map.of("switch", canary.orElseThrow()));
  }

  Move promote(Map<String, ?> evidence) {
    long version = state.trial().orElseThrow().version();
    RolloutState next =
        state.advancedTo(version).withTrial(new Trial(version, Phase.FLEET, "", nowMillis));
    return move(next, Event.Type.PROMOTED, "the canary passed", version, evidence);
  }

  Move settle(Map<String, ?> evidence) {
    return move(
        state.withoutTrial(),
        Event.Type.SETTLED,
        "the fleet showed no harm",
        state.stable(),
        evidence);
  }

  /** Takes a model off the canary if one is there, and else returns to the previous version. */
  Move rollBack(String reason, Map<String, ?> evidence) throws IOException {
    if (state.in(Phase.CANARY).isPresent()) {
      return reissue(state.stable(), state.history(), Event.Type.ROLLED_BACK, reason, evidence);
    }
    List<Long> history = state.history();
    require(!history.isEmpty(), "there is no earlier version to roll back to");
    int last = history.size() - 1;
    return reissue(
        history.get(last), history.subList(0, last), Event.Type.ROLLED_BACK, reason, evidence);
  }

  Move rollBackTo(long version, String reason) throws IOException {
    require(
        store.versions().contains(version),
        "the store has no version %d; it has %s",
        version,
        store.versions());
    require(store.load(version).layout().equals(layout), "version %d has another layout", version);
    return reissue(
        version, state.advancedTo(version).history(), Event.Type.ROLLED_BACK, reason, Map.of());
  }

  Move pin(Optional<Long> version) throws IOException {
    long wanted = version.orElse(state.stable());
    require(wanted != 0, "no version is live");
    RolloutState next = state;
    if (wanted != state.stable()) {
      next = rollBackTo(wanted, "pinned").state();
    } else if (state.in(Phase.CANARY).isPresent()) {
      next = rollBack("pinned", Map.of()).state();
    }
    return move(
        next.withoutTrial().withPin(true),
        Event.Type.PINNED,
        "an operator asked",
        next.stable(),
        Map.of("copyOf", wanted));
  }

  Move unpin() {
    return move(
        state.withPin(false), Event.Type.UNPINNED, "an operator asked", state.stable(), Map.of());
  }

  /** Answers a switch that holds a higher version than it should, and so would never move. */
  Move overtake(String switchName, long found) throws IOException {
    String reason = switchName + " holds version " + found;
    if (state.stable() != 0) {
      return reissue(state.stable(), state.history(), Event.Type.PROMOTED, reason, Map.of());
    }
    if (store.versions().contains(found) && store.load(found).layout().equals(layout)) {
      return move(
          state.advancedTo(found), Event.Type.PROMOTED, "adopted, as " + reason, found, Map.of());
    }
    // With no model of its own, the job leaves the switch's one to serve.
    return new Move(state, Optional.empty());
  }

  /** Switches never move backwards, so old tables return under a new number. */
  private Move reissue(
      long source, List<Long> history, Event.Type type, String reason, Map<String, ?> evidence)
      throws IOException {
    long version = publish(store.load(source));
    Map<String, Object> details = new HashMap<>(evidence);
    details.put("copyOf", source);
    return move(state.restored(version, List.copyOf(history)), type, reason, version, details);
  }

  private long publish(Catalogue catalogue) throws IOException {
    var stored = store.versions();
    long version =
        1
            + Math.max(
                Math.max(state.highest(), highestOnSwitches), stored.isEmpty() ? 0 : stored.last());
    store.save(version, catalogue);
    return version;
  }

  private static Move move(
      RolloutState next, Event.Type type, String reason, long version, Map<String, ?> more) {
    Map<String, Object> details = new HashMap<>(more);
    details.put("version", version);
    return new Move(next, Optional.of(new Event(type, reason, details)));
  }
}
