package io.lutra.allocation;

import io.lutra.fleet.Shares;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What one call of the {@link Planner} decided.
 *
 * @param changes by switch name, only for those whose shares changed
 * @param solve the solver's run, if there was one
 * @param alerts conditions that began or ended; each is told once
 */
public record PlanUpdate(Map<String, Change> changes, Optional<Solve> solve, List<Alert> alerts) {
  static final PlanUpdate NOTHING = new PlanUpdate(Map.of(), Optional.empty(), List.of());

  public enum Reason {
    /** The switch joined, or gave its first rate. */
    JOINED,
    RATE_ROSE,
    RATE_FELL,
    /** Its models, costs or budget changed. */
    RESOURCES_CHANGED,
    SETTINGS_CHANGED,
    /** Another switch came, went or changed. */
    FLEET_CHANGED
  }

  /**
   * @param packetsPerSecond the rate planned for, before headroom; absent if none was known
   */
  public record Change(
      Shares shares, Reason reason, OptionalDouble packetsPerSecond, Resources resources) {}

  /** Counts are packets a second over the switches solved for, with headroom. */
  public record Solve(
      int switches,
      long offered,
      long inspected,
      long upperBound,
      double accuracy,
      boolean floorMet,
      double millis) {}

  public enum Condition {
    /** No plan reaches the accuracy floor, so switches run their best models. */
    FLOOR_UNREACHABLE,
    SILENT,
    /** The switch holds a model, but its plan inspects nothing. */
    BLIND
  }

  /**
   * @param switchName absent for the fleet
   * @param raised false when the condition has ended
   */
  public record Alert(
      Condition condition, Optional<String> switchName, boolean raised, String message) {}
}
