package io.lutra.allocation;

import io.lutra.allocation.Menu.Blend;

/**
 * One switch's trade between packets and accuracy: for each count, the best margin over the floor.
 * The curve is ragged, but lies just under a concave one, which tells a search where to stop.
 */
final class Curve {
  record Point(long packets, long margin) {
    /** How much better than {@code other} it is, if a packet is worth {@code price} of margin. */
    double gainOver(Point other, double price) {
      return (double) (margin - other.margin) + price * (double) (packets - other.packets);
    }
  }

  /**
   * @param doubt no point gains more than this over the one found
   */
  record Peak(Point point, double doubt) {}

  /** The divisions for each count take about as long as this many steps of its search. */
  private static final int STEPS_PER_COUNT = 4;

  final long minPackets;
  final long maxPackets;
  final Mixer mixer;
  private final Menu menu;
  private final long budget;
  private final long maxSteps;

  /**
   * @param maxSteps when one search gives up
   */
  Curve(Menu menu, long budget, long packets, long minPackets, long maxSteps) {
    this.menu = menu;
    this.budget = budget;
    this.maxSteps = maxSteps;
    long cost = menu.cheapest.cost();
    maxPackets = cost == 0 ? packets : Math.min(packets, budget / cost);
    this.minPackets = Math.min(minPackets, maxPackets);
    mixer = new Mixer(menu, budget, maxSteps);
  }

  Point at(long packets) {
    return new Point(packets, mixer.margin(packets, Mixer.NONE));
  }

  /** The most that any mix of this many packets could gain over a point. */
  double mostGain(long packets, Point over, double price) {
    return mixer.relaxedMargin(packets, over.margin())
        + price * (double) (packets - over.packets());
  }

  /** The best margin at a count, or {@link Mixer#NONE} if it gains clearly less than is asked. */
  long marginGaining(long packets, double gain, Point over, double price) {
    double paid = price * (double) (packets - over.packets());
    double needed = gain - paid - Mixer.DOUBT * (Math.abs(gain) + Math.abs(paid));
    // Margins are below 2^60 in size, so clamping changes no comparison.
    long bar = (long) Math.ceil(Math.max(-0x1p61, Math.min(0x1p61, needed))) - 1;
    return mixer.margin(packets, over.margin() + bar);
  }

  /**
   * The best point at a price, among the counts {@code from} to {@code to}.
   *
   * @param known a point to start from, returned unless another is better
   * @param negligible a gain not worth searching for
   */
  Peak peak(double price, Point known, long from, long to, double negligible) {
    long down = Math.max(from, Math.min(to, relaxedPeak(price)));
    long up = down + 1;
    long stepsAllowed = mixer.steps() + maxSteps;
    Point best = known;
    double doubt = 0;
    double gainDown = mostGain(down, best, price);
    double gainUp = up <= to ? mostGain(up, best, price) : 0;
    while (Math.max(gainDown, gainUp) > negligible
        && mixer.steps() + STEPS_PER_COUNT * (up - down) < stepsAllowed) {
      boolean downwards = gainDown >= gainUp;
      long packets = downwards ? down-- : up++;
      long margin = marginGaining(packets, 0, best, price);
      if (mixer.gaveUp()) {
        doubt = Math.max(doubt, downwards ? gainDown : gainUp);
      }
      double gain = margin == Mixer.NONE ? 0 : new Point(packets, margin).gainOver(best, price);
      if (gain > 0) {
        best = new Point(packets, margin);
        doubt -= gain;
      }
      if (downwards || gain > 0) {
        gainDown = down >= from ? mostGain(down, best, price) : 0;
      }
      if (!downwards || gain > 0) {
        gainUp = up <= to ? mostGain(up, best, price) : 0;
      }
    }
    return new Peak(best, Math.max(Math.max(0, doubt), Math.max(gainDown, gainUp)));
  }

  /** The whole count at or just below the best one when fractions are allowed. */
  private long relaxedPeak(double price) {
    if ((double) menu.best.margin() + price <= 0) {
      return 0;
    }
    for (Blend blend : menu.blends) {
      if (blend.marginPerPacket() + price <= 0) {
        return budget / blend.dear().cost();
      }
    }
    return maxPackets;
  }
}
