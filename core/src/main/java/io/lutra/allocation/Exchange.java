package io.lutra.allocation;

import io.lutra.allocation.Curve.Peak;
import io.lutra.allocation.Curve.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Proves how far a plan can be from the best, and closes that gap by trading packets among the
 * switches.
 *
 * <p>At any price, no plan's margin plus the worth of its packets exceeds the sum of the switches'
 * peaks. That is the upper bound. It also limits how far, in all, a better plan can fall below the
 * peaks, which leaves few enough points for a dynamic program over the net packets traded.
 */
final class Exchange {
  /** How many packets one switch, or the first so many together, may gain or lose in each round. */
  private static final int[] RADII = {8, 64, 512, 4_096};

  /**
   * @param loss how far it falls below its switch's peak
   */
  private record Move(int packets, long margin, double loss) {}

  /** For one switch, its move in the best way found to each net trade. */
  private record Stage(int curve, Move[] moves) {}

  private final List<Curve> curves;
  private final Point[] points;
  private final Peak[] peaks;
  private final double price;
  private final Deadline deadline;

  /** Covers the rounding in sums of doubles, which grows with the packets that are priced. */
  private final double doubt;

  private long upperBound;

  // The round in hand.
  private long stepsLeft;
  private boolean exhaustive;

  Exchange(List<Curve> curves, Point[] points, double price, double negligible, Deadline deadline) {
    this.curves = curves;
    this.points = points;
    this.price = price;
    this.deadline = deadline;
    peaks = new Peak[points.length];
    long capacity = 0;
    for (int i = 0; i < points.length; i++) {
      Curve curve = curves.get(i);
      peaks[i] = curve.peak(price, points[i], curve.minPackets, curve.maxPackets, negligible);
      capacity += curve.maxPackets;
    }
    Point total = PriceSearch.total(points);
    double room = (double) total.margin() + totalLoss();
    doubt = Mixer.DOUBT * (room + price) + 4 * Math.ulp(price) * (double) capacity;
    double more = Math.min((double) (capacity - total.packets()), (room + doubt) / price);
    upperBound = total.packets() + (long) more;
  }

  long upperBound() {
    return upperBound;
  }

  private double loss(int curve) {
    return peaks[curve].point().gainOver(points[curve], price) + peaks[curve].doubt();
  }

  private double totalLoss() {
    return IntStream.range(0, points.length).mapToDouble(this::loss).sum();
  }

  /** Looks for a plan with more packets, in at most so many steps a round. */
  void addPackets(long steps) {
    for (int radius : RADII) {
      Point total = PriceSearch.total(points);
      if (total.packets() < upperBound && round(radius, price - (double) total.margin(), steps)) {
        upperBound = PriceSearch.total(points).packets();
      }
    }
  }

  /** Looks for a more accurate plan with as many packets. */
  void addAccuracy(long steps) {
    for (int radius : RADII) {
      if (round(radius, 1, steps)) {
        return;
      }
    }
  }

  /**
   * Takes the best trade that gains at least {@code leastGain}.
   *
   * @return whether every such trade was considered
   */
  private boolean round(int radius, double leastGain, long steps) {
    double totalLoss = totalLoss();
    double maxLoss = totalLoss - leastGain + doubt;
    if (maxLoss < 0) {
      return true;
    }
    if (deadline.passed()) {
      return false;
    }
    stepsLeft = steps;
    exhaustive = true;
    Point total = PriceSearch.total(points);
    long wanted = upperBound - total.packets();
    List<Stage> stages = new ArrayList<>();
    // By net packets traded, offset by the radius: the most margin gained.
    long[] margins = unreached(radius);
    margins[radius] = 0;
    double lossBefore = 0;
    for (int curve : furthestFromPeakFirst()) {
      var stage = new Stage(curve, new Move[margins.length]);
      long[] next =
          extend(margins, lossBefore, moves(curve, radius, maxLoss), maxLoss, stage.moves());
      if (stepsLeft <= 0 || deadline.passed()) {
        exhaustive = false;
        break;
      }
      margins = next;
      stages.add(stage);
      lossBefore += loss(curve);
      long reached = wanted <= radius ? margins[radius + (int) wanted] : Mixer.NONE;
      if (reached != Mixer.NONE
          && (wanted > 0 ? reached >= -total.margin() : (double) reached > totalLoss + doubt - 1)) {
        break;
      }
    }
    for (int net = margins.length - 1; net >= radius; net--) {
      if (margins[net] >= (net == radius ? 1 : -total.margin())) {
        apply(stages, net);
        break;
      }
    }
    return exhaustive;
  }

  private List<Integer> furthestFromPeakFirst() {
    double[] losses = IntStream.range(0, points.length).mapToDouble(this::loss).toArray();
    return IntStream.range(0, points.length)
        .boxed()
        .sorted(Comparator.comparingDouble(curve -> -losses[curve]))
        .toList();
  }

  private static long[] unreached(int radius) {
    long[] margins = new long[2 * radius + 1];
    Arrays.fill(margins, Mixer.NONE);
    return margins;
  }

  /** A switch's points within the radius that lose little enough, the smallest loss first. */
  private List<Move> moves(int index, int radius, double maxLoss) {
    Curve curve = curves.get(index);
    Point now = points[index];
    double lossNow = loss(index);
    double leastGain = lossNow - maxLoss;
    long peak = peaks[index].point().packets();
    List<Move> moves = new ArrayList<>();
    for (int direction : new int[] {-1, 1}) {
      for (int shift = Math.max(0, direction); ; shift += direction) {
        long packets = now.packets() + shift;
        if (packets < curve.minPackets || packets > curve.maxPackets) {
          break;
        }
        // The relaxed curve is concave, so once it is too low beyond the peak it stays too low.
        if (direction * (packets - peak) > 0
            && curve.mostGain(packets, now, price) < leastGain - peaks[index].doubt()) {
          break;
        }
        if (Math.abs(shift) > radius || stepsLeft <= 0) {
          exhaustive = false;
          break;
        }
        long before = curve.mixer.steps();
        long margin = curve.marginGaining(packets, leastGain, now, price);
        stepsLeft -= curve.mixer.steps() - before;
        exhaustive &= !curve.mixer.gaveUp();
        if (shift == 0) {
          margin = Math.max(margin, now.margin());
        }
        if (margin != Mixer.NONE) {
          double loss = lossNow - new Point(packets, margin).gainOver(now, price);
          moves.add(new Move(shift, margin - now.margin(), loss));
        }
      }
    }
    moves.sort(Comparator.comparingDouble(Move::loss));
    return moves;
  }

  private long[] extend(
      long[] margins, double lossBefore, List<Move> moves, double maxLoss, Move[] chosen) {
    int radius = margins.length / 2;
    long[] next = unreached(radius);
    stepsLeft -= radius;
    for (int net = 0; net < margins.length && stepsLeft > 0; net++) {
      if (margins[net] == Mixer.NONE) {
        continue;
      }
      double spare = maxLoss - (lossBefore - (double) margins[net] - price * (net - radius));
      for (int m = 0; m < moves.size() && moves.get(m).loss() <= spare; m++) {
        Move move = moves.get(m);
        int to = net + move.packets();
        stepsLeft--;
        if (to < 0 || to >= next.length) {
          exhaustive = false;
        } else if (margins[net] + move.margin() > next[to]) {
          next[to] = margins[net] + move.margin();
          chosen[to] = move;
        }
      }
    }
    return next;
  }

  private void apply(List<Stage> stages, int finalNet) {
    int net = finalNet;
    for (int s = stages.size() - 1; s >= 0; s--) {
      Move move = stages.get(s).moves()[net];
      int curve = stages.get(s).curve();
      Point now = points[curve];
      points[curve] = new Point(now.packets() + move.packets(), now.margin() + move.margin());
      net -= move.packets();
    }
  }
}
