package io.lutra.allocation;

import io.lutra.allocation.Curve.Point;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the price of a packet, in margin, at which the switches' own best choices just meet the
 * floor. It holds one choice of points that meets the floor and one that does not, and tries the
 * price at which the two are equally good, until nothing is better than both.
 */
final class PriceSearch {
  /** Gains below this many packets' worth, over the whole fleet, are left to {@link Exchange}. */
  private static final double NEGLIGIBLE_PACKETS = 1e-3;

  private static final int MAX_ROUNDS = 64;
  private static final int MAX_STEPS_BACK = 4_096;

  private final List<Curve> curves;
  private Point[] safe;
  private Point[] bold;

  /**
   * @param safe points whose margins add up to at least 0
   * @param bold points with more packets, whose margins do not
   */
  PriceSearch(List<Curve> curves, Point[] safe, Point[] bold) {
    this.curves = curves;
    this.safe = safe;
    this.bold = bold;
  }

  static Point total(Point[] points) {
    long packets = 0;
    long margin = 0;
    for (Point point : points) {
      packets += point.packets();
      margin += point.margin();
    }
    return new Point(packets, margin);
  }

  double price() {
    Point low = total(safe);
    Point high = total(bold);
    return (double) (low.margin() - high.margin())
        / (double) Math.max(1, high.packets() - low.packets());
  }

  /** A gain that one switch need not search for. */
  double negligible() {
    return NEGLIGIBLE_PACKETS * price() / curves.size();
  }

  void narrow(Deadline deadline) {
    for (int round = 0; round < MAX_ROUNDS && !deadline.passed(); round++) {
      double price = price();
      double negligible = negligible();
      Point[] next = new Point[safe.length];
      for (int i = 0; i < next.length; i++) {
        // A switch's best count rises with the price, so it lies between the two already found.
        long from = safe[i].packets();
        long to = bold[i].packets();
        Point known = bold[i].gainOver(safe[i], price) > 0 ? bold[i] : safe[i];
        next[i] =
            to - from < 2 ? known : curves.get(i).peak(price, known, from, to, negligible).point();
      }
      Point total = total(next);
      if (total.gainOver(total(safe), price) <= NEGLIGIBLE_PACKETS * price
          || Arrays.equals(next, bold)) {
        return;
      }
      if (total.margin() >= 0) {
        safe = next;
      } else {
        bold = next;
      }
    }
  }

  /** Moves switches from safe to bold, in order, until the margin is spent. */
  Point[] spendMargin() {
    Point[] points = safe.clone();
    long surplus = total(safe).margin();
    for (int i = 0; i < points.length; i++) {
      points[i] = furthest(curves.get(i), safe[i], bold[i], safe[i].margin() - surplus);
      surplus += points[i].margin() - safe[i].margin();
    }
    return points;
  }

  private static Point furthest(Curve curve, Point from, Point to, long leastMargin) {
    if (to.margin() >= leastMargin) {
      return to;
    }
    long low = from.packets();
    for (long high = to.packets(); low < high; ) {
      long middle = (low + high + 1) / 2;
      if (curve.mixer.relaxedMargin(middle, leastMargin) >= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    for (long packets = low; packets > Math.max(from.packets(), low - MAX_STEPS_BACK); packets--) {
      long margin = curve.mixer.margin(packets, leastMargin - 1);
      if (margin != Mixer.NONE) {
        return new Point(packets, margin);
      }
    }
    return from;
  }
}
