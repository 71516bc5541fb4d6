package io.lutra.rollout;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which versions are live. It goes to the store before any switch hears of it, so no switch is ever
 * ahead of it, even when the job restores an old checkpoint or none.
 *
 * @param stable the fleet's version, or 0 for none
 * @param history earlier stable versions that a rollback returns to, the latest last
 * @param highest no version up to this is ever given out again
 * @param commands the ids of the latest commands that changed it, which a restored job meets again
 */
public record RolloutState(
    long stable,
    List<Long> history,
    Optional<Trial> trial,
    boolean pinned,
    long highest,
    List<String> commands) {

  public static final RolloutState EMPTY =
      new RolloutState(0, List.of(), Optional.empty(), false, 0, List.of());
  private static final int MAX_HISTORY = 5;
  private static final int MAX_COMMANDS = 100;

  public enum Phase {
    /** Stored, and on no switch. */
    WAITING,
    /** On the canary alone. */
    CANARY,
    /** Stable, and still watched. */
    FLEET
  }

  /**
   * @param canary the switch that runs it in the canary phase, and else empty
   */
  public record Trial(long version, Phase phase, String canary, long sinceMillis) {}

  public long versionFor(String switchName) {
    return in(Phase.CANARY)
        .filter(t -> t.canary().equals(switchName))
        .map(Trial::version)
        .orElse(stable);
  }

  public Optional<Trial> in(Phase phase) {
    return trial.filter(current -> current.phase() == phase);
  }

  /** Every version that a switch or a rollback may still need. */
  List<Long> inUse() {
    return Stream.of(history.stream(), Stream.of(stable), trial.stream().map(Trial::version))
        .flatMap(versions -> versions)
        .filter(version -> version != 0)
        .distinct()
        .toList();
  }

  /** Ends any trial, and makes {@code version} stable with the old one to roll back to. */
  RolloutState advancedTo(long version) {
    return restored(version, stable == 0 ? history : appended(history, stable, MAX_HISTORY));
  }

  RolloutState restored(long version, List<Long> earlier) {
    return new RolloutState(
        version, earlier, Optional.empty(), pinned, Math.max(highest, version), commands);
  }

  RolloutState withTrial(Trial next) {
    return new RolloutState(
        stable, history, Optional.of(next), pinned, Math.max(highest, next.version()), commands);
  }

  RolloutState withoutTrial() {
    return restored(stable, history);
  }

  RolloutState withPin(boolean pin) {
    return new RolloutState(stable, history, trial, pin, highest, commands);
  }

  RolloutState after(String commandId) {
    return new RolloutState(
        stable, history, trial, pinned, highest, appended(commands, commandId, MAX_COMMANDS));
  }

  private static <T> List<T> appended(List<T> items, T item, int limit) {
    return Stream.concat(items.stream(), Stream.of(item))
        .skip(Math.max(0, items.size() + 1 - limit))
        .toList();
  }
}
