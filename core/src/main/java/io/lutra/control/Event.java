package io.lutra.control;

import java.util.Map;

/**
 * A decision of the job, with its reason and its inputs.
 *
 * @param details plain values and records, which become JSON
 */
public record Event(Type type, String reason, Map<String, ?> details) {
  public enum Type {
    PLAN,
    PLAN_ALERT,
    SWITCH,
    RETRAIN_STARTED,
    RETRAIN_SKIPPED,
    RETRAIN_FAILED,
    GATE_PASSED,
    GATE_REFUSED,
    CANDIDATE,
    CANARY,
    PROMOTED,
    ROLLED_BACK,
    PINNED,
    UNPINNED,
    SETTLED,
    STORE_FAILED,
    COMMAND_DONE,
    COMMAND_REFUSED
  }
}
