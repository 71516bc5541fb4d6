package io.lutra.allocation;

import io.lutra.allocation.Menu.Blend;
import io.lutra.allocation.Menu.Extra;
import org.jspecify.annotations.Nullable;

/**
 * Finds the most accurate mix of one switch's models for a given number of packets: a knapsack,
 * solved by branch and bound around the pair of models that is best when fractions are allowed.
 * Amounts are whole numbers. Doubles only prune, and are given the benefit of the doubt.
 */
final class Mixer {
  /** No mix has the margin asked for. */
  static final long NONE = Long.MIN_VALUE;

  /** Relative, and far above the rounding error of the few operations that it covers. */
  static final double DOUBT = 1e-12;

  private static final int FEW_PACKETS = 3;

  private final Menu menu;
  private final long budget;
  private final long maxSteps;

  private long steps;
  private boolean gaveUp;

  // The search in hand.
  private long stepsAllowed;
  private long mostOfEach;
  private long roundedMargin;
  private double lostToRounding;
  private long bestMargin;
  private double maxLoss;
  private long @Nullable [] trial;
  private long @Nullable [] bestMix;

  /**
   * @param maxSteps when one search gives up
   */
  Mixer(Menu menu, long budget, long maxSteps) {
    this.menu = menu;
    this.budget = budget;
    this.maxSteps = maxSteps;
  }

  /** The mixes looked at so far. */
  long steps() {
    return steps;
  }

  /** Whether the last search stopped early, so that a better mix may exist. */
  boolean gaveUp() {
    return gaveUp;
  }

  /** The pair that suits this many packets, or null if the best model can take them all. */
  private @Nullable Blend blendFor(long packets) {
    long meanCost = packets == 0 ? Long.MAX_VALUE : budget / packets;
    if (meanCost < menu.best.cost()) {
      for (Blend blend : menu.blends) {
        if (blend.cheap().cost() <= meanCost) {
          return blend;
        }
      }
    }
    return null;
  }

  /**
   * The best margin with fractions allowed, less {@code baseline}. It is concave in the packets,
   * and no whole mix exceeds it.
   */
  double relaxedMargin(long packets, long baseline) {
    Blend blend = blendFor(packets);
    if (blend == null) {
      return (double) (packets * menu.best.margin() - baseline);
    }
    long spare = budget - packets * blend.cheap().cost();
    long dear = spare / blend.costStep();
    return (double) (packets * blend.cheap().margin() + dear * blend.marginStep() - baseline)
        + blend.marginPerCost() * (double) (spare - dear * blend.costStep());
  }

  /** The best total margin of a mix of this many packets if it is above {@code toBeat}. */
  long margin(long packets, long toBeat) {
    steps++;
    gaveUp = false;
    Blend blend = blendFor(packets);
    if (blend == null) {
      if (bestMix != null) {
        bestMix[menu.best.option()] = packets;
      }
      long margin = packets * menu.best.margin();
      return margin > toBeat ? margin : NONE;
    }
    long spare = budget - packets * blend.cheap().cost();
    spare -= spare % menu.costGrain;
    long cheapMargin = packets * blend.cheap().margin();
    long dear = spare / blend.costStep();
    roundedMargin = cheapMargin + dear * blend.marginStep();
    lostToRounding = blend.marginPerCost() * (double) (spare - dear * blend.costStep());
    stepsAllowed = steps + maxSteps;
    raiseBar(blend, Math.max(toBeat, roundedMargin - 1));
    // Models nearly in line with the pair prune nothing. A little of each finds a good mix sooner
    // than a lot of the first. The order must not depend on the bar, or mix() could miss a find.
    if (maxLoss >= 0
        && blend.extras().length > 1
        && blend.extras()[1].loss() * FEW_PACKETS < lostToRounding) {
      mostOfEach = FEW_PACKETS;
      branch(blend, blend.extras().length, packets, spare, cheapMargin, 0);
    }
    if (maxLoss >= 0) {
      mostOfEach = packets;
      branch(blend, blend.extras().length, packets, spare, cheapMargin, 0);
    }
    return bestMargin > toBeat ? bestMargin : NONE;
  }

  /** The packets for each option, in a mix at least as good as one that {@link #margin} gave. */
  long[] mix(long packets, long margin) {
    long[] mix = new long[menu.options];
    trial = new long[menu.options];
    bestMix = mix;
    // A higher bar prunes more, so the search gets at least as far as it did before.
    margin(packets, margin - 1);
    trial = null;
    bestMix = null;
    return mix;
  }

  private void raiseBar(Blend blend, long margin) {
    bestMargin = margin;
    maxLoss =
        lostToRounding
            - (double) (margin + 1 - roundedMargin)
            + DOUBT * (double) blend.marginStep();
  }

  /**
   * Gives {@code packets} to the pair, then tries giving some to each of the first {@code extras}.
   *
   * @param spare the time left if they all took the cheap model; below 0, a cheaper one must help
   * @param margin the total if they all took the cheap model
   */
  private void branch(Blend blend, int extras, long packets, long spare, long margin, double loss) {
    steps++;
    if (spare >= 0) {
      long dear = Math.min(packets, spare / blend.costStep());
      long total = margin + dear * blend.marginStep();
      if (total > bestMargin) {
        raiseBar(blend, total);
        record(blend, packets - dear, dear);
      }
    }
    long mostSaved = blend.cheap().cost() - menu.cheapest.cost();
    for (int e = 0; e < extras && loss + blend.extras()[e].loss() <= maxLoss; e++) {
      Extra extra = blend.extras()[e];
      long extraCost = extra.item().cost() - blend.cheap().cost();
      long extraMargin = extra.item().margin() - blend.cheap().margin();
      for (long n = 1; n <= Math.min(Math.min(packets, mostOfEach), extra.most()); n++) {
        double lost = loss + (double) n * extra.loss();
        long left = spare - n * extraCost;
        if (lost > maxLoss || left + (packets - n) * mostSaved < 0) {
          break;
        }
        if (steps >= stepsAllowed) {
          gaveUp = true;
          return;
        }
        note(extra, n);
        branch(blend, e, packets - n, left, margin + n * extraMargin, lost);
      }
      note(extra, 0);
    }
  }

  private void note(Extra extra, long packets) {
    if (trial != null) {
      trial[extra.item().option()] = packets;
    }
  }

  private void record(Blend blend, long cheap, long dear) {
    if (trial != null && bestMix != null) {
      System.arraycopy(trial, 0, bestMix, 0, trial.length);
      bestMix[blend.cheap().option()] = cheap;
      bestMix[blend.dear().option()] = dear;
    }
  }
}
