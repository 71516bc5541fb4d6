package io.lutra.fleet;

import static io.lutra.input.BadInputException.require;

import java.util.List;

/**
 * What the sink last saw on a switch.
 *
 * @param version the live catalogue as read back from the switch, or 0 for none
 * @param shares the live plan as read back
 * @param residentModels the layout's models that the switch's program has tables for
 * @param detail the cause, when the state is a fault
 */
public record SwitchStatus(
    String name,
    long timeMillis,
    State state,
    long version,
    Shares shares,
    List<String> residentModels,
    String detail) {

  public SwitchStatus {
    require(
        name != null && state != null && shares != null && residentModels != null && detail != null,
        "a status needs name, state, shares, residentModels and detail");
    require(version >= 0 && version < 1L << 32, "a version has 32 bits");
    residentModels = List.copyOf(residentModels);
  }

  public enum State {
    /** Read, and not written to. */
    OBSERVED,
    /** It holds the latest goal. */
    IN_SYNC,
    /** It holds a higher version than the goal, and was left alone. */
    AHEAD,
    /** It could not be read, so version and shares are the last that were seen. */
    UNREACHABLE,
    /** Another controller is primary. Only an operator's take-over bids again. */
    DEPOSED,
    /** The goal was refused or a write failed. What was live before still serves. */
    FAILED
  }
}
