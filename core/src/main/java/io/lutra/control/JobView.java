package io.lutra.control;

import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchStatus;
import io.lutra.learning.Learner;
import io.lutra.model.Scores;
import io.lutra.rollout.RolloutSettings;
import io.lutra.rollout.RolloutState;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The job at one moment, as {@code lutra status} and the metrics show it. */
public record JobView(
    RolloutSettings.Mode mode,
    long version,
    boolean pinned,
    Optional<RolloutState.Trial> trial,
    int evidenceRows,
    List<String> classes,
    List<ModelView> models,
    Learner.View learning,
    Policy policy,
    boolean droppingStopped,
    boolean accuracyFloorUnreachable,
    List<SwitchView> switches) {

  public record ModelView(String name, Scores scores, int tableEntries, boolean mayDrop) {}

  /**
   * @param state absent until the sink has reported
   * @param version as read back from the switch, as are the shares
   * @param packetsByClass the switch's own counts of inspected packets, since it started
   */
  public record SwitchView(
      String name,
      Optional<SwitchStatus.State> state,
      String detail,
      long version,
      long wantedVersion,
      Map<String, Double> shares,
      Optional<Double> packetsPerSecond,
      double budgetUsed,
      boolean silent,
      Map<String, Long> packetsByClass,
      long dropped,
      long mirrorLimited,
      double counterOccupancy) {}
}
