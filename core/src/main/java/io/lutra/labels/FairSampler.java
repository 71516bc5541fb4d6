package io.lutra.labels;

import io.lutra.packet.Headers;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Picks the packets that wait for a label. Within a budget it takes all. Past it, busy sources and
 * targets are thinned first, so a flood does not hide a quiet host. It never looks at a verdict.
 */
public final class FairSampler {
  private static final int SLOT_BITS = 12;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final int budget;
  private final int hostBudget;
  private final int[] bySource = new int[1 << SLOT_BITS];
  private final int[] byTarget = new int[1 << SLOT_BITS];
  private final SplittableRandom random = new SplittableRandom(0);
  private int candidates;

  /** The budget is for one round. What is taken past it grows with the log of what is offered. */
  public FairSampler(int budget) {
    this.budget = budget;
    this.hostBudget = Math.max(1, budget / 8);
  }

  public boolean takes(Headers packet) {
    int source = slot(packet.sourceHigh, packet.sourceLow);
    int target = slot(packet.destinationHigh, packet.destinationLow);
    int busiest = Math.max(++bySource[source], ++byTarget[target]);
    if (candidates >= budget / 2 && !within(hostBudget, busiest)) {
      return false;
    }
    return within(budget, ++candidates);
  }

  public void startRound() {
    Arrays.fill(bySource, 0);
    Arrays.fill(byTarget, 0);
    candidates = 0;
  }

  private boolean within(int allowed, int seen) {
    return seen <= allowed || ((random.nextLong() >>> 32) * seen) >>> 32 < allowed;
  }

  private static int slot(long high, long low) {
    return (int) (((high * GOLDEN_RATIO + low) * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
  }
}
