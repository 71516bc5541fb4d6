package io.lutra.allocation;

/**
 * An answer to a {@link Problem}.
 *
 * @param packets by switch, then by that switch's option
 * @param upperBound no plan inspects more
 * @param floorMet false if no plan reaches the floor, so that this one runs the best models
 */
public record Plan(long[][] packets, long upperBound, boolean floorMet) {
  public long inspected() {
    long sum = 0;
    for (long[] counts : packets) {
      for (long count : counts) {
        sum += count;
      }
    }
    return sum;
  }

  /** The mean over the inspected packets, or 0 if there are none. */
  public double accuracy(Problem problem) {
    double sum = 0;
    for (int i = 0; i < packets.length; i++) {
      for (int j = 0; j < packets[i].length; j++) {
        sum += packets[i][j] * problem.switches().get(i).options().get(j).accuracy().doubleValue();
      }
    }
    return sum / Math.max(1, inspected());
  }
}
