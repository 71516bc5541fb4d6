package io.lutra.fleet;

import java.util.List;

/**
 * A switch's own cumulative counters, which restart from zero with the switch.
 *
 * @param verdicts the cells that are not zero; together they count every packet
 * @param newFlows packets that claimed an empty slot of the flow counter
 * @param dropped packets that the policy dropped
 * @param mirrorLimited sampled packets that the rate limit kept from the mirror
 */
public record SwitchCounters(List<Cell> verdicts, long newFlows, long dropped, long mirrorLimited) {
  /**
   * @param model the layout's model id, or 0 for uninspected
   */
  public record Cell(int model, int verdict, long packets) {}

  public SwitchCounters {
    verdicts = List.copyOf(verdicts);
  }

  public long packets() {
    return verdicts.stream().mapToLong(Cell::packets).sum();
  }
}
