package io.lutra.allocation;

import com.google.common.math.LongMath;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A switch's models in whole units, less those that another beats on both cost and accuracy.
 * Switches with the same models share one.
 */
final class Menu {
  /**
   * @param option its place among the switch's options
   * @param margin its accuracy less the floor
   */
  record Item(int option, long cost, long margin) {}

  /**
   * A model outside the pair that a {@link Blend} is made of.
   *
   * @param loss the margin given up by each packet that it takes from the pair
   * @param most more packets than this never help
   */
  record Extra(Item item, double loss, long most) {}

  /**
   * Two neighbours on the upper hull of margin against cost. With fractions allowed, they alone are
   * the best way to spend a mean cost that lies between theirs.
   *
   * @param marginPerCost what time is worth to the pair
   * @param extras the smallest loss first
   */
  record Blend(Item cheap, Item dear, double marginPerCost, Extra[] extras) {
    long costStep() {
      return dear.cost - cheap.cost;
    }

    long marginStep() {
      return dear.margin - cheap.margin;
    }

    /** The change in margin when one more packet is squeezed into the same time. */
    double marginPerPacket() {
      return cheap.margin - marginPerCost * cheap.cost;
    }
  }

  final int options;
  final Item cheapest;
  final Item best;

  /** The dearest first. */
  final Blend[] blends;

  /** Moving packets between models changes the time spent only by multiples of this. */
  final long costGrain;

  Menu(List<Item> all) {
    options = all.size();
    List<Item> items = undominated(all);
    cheapest = items.get(0);
    best = items.get(items.size() - 1);
    long base = cheapest.cost;
    costGrain = items.stream().mapToLong(item -> item.cost - base).reduce(0, LongMath::gcd);
    List<Item> hull = upperHull(items);
    blends = new Blend[hull.size() - 1];
    for (int i = 0; i < blends.length; i++) {
      blends[blends.length - 1 - i] = blend(hull.get(i), hull.get(i + 1), items);
    }
  }

  /** In rising order of both cost and margin. */
  private static List<Item> undominated(List<Item> all) {
    List<Item> sorted = new ArrayList<>(all);
    sorted.sort(Comparator.comparingLong(Item::cost).thenComparingLong(item -> -item.margin));
    List<Item> kept = new ArrayList<>();
    for (Item item : sorted) {
      if (kept.isEmpty() || item.margin > kept.get(kept.size() - 1).margin) {
        kept.add(item);
      }
    }
    return kept;
  }

  private static List<Item> upperHull(List<Item> items) {
    List<Item> hull = new ArrayList<>();
    for (Item item : items) {
      while (hull.size() > 1
          && shortfall(hull.get(hull.size() - 2), item, hull.get(hull.size() - 1)) >= 0) {
        hull.remove(hull.size() - 1);
      }
      hull.add(item);
    }
    return hull;
  }

  /** How far an item's margin lies below the line through two others. The sign is exact. */
  private static double shortfall(Item cheap, Item dear, Item item) {
    long costStep = dear.cost - cheap.cost;
    long marginStep = dear.margin - cheap.margin;
    return product(marginStep, item.cost - cheap.cost)
            .subtract(product(costStep, item.margin - cheap.margin))
            .doubleValue()
        / (double) costStep;
  }

  private static BigInteger product(long a, long b) {
    return BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
  }

  private static Blend blend(Item cheap, Item dear, List<Item> items) {
    long costStep = dear.cost - cheap.cost;
    List<Extra> extras = new ArrayList<>();
    for (Item item : items) {
      if (item.option != cheap.option && item.option != dear.option) {
        // A whole period of a model between the two can be split among them at the same cost.
        boolean between = item.cost > cheap.cost && item.cost < dear.cost;
        long most =
            between
                ? costStep / LongMath.gcd(costStep, item.cost - cheap.cost) - 1
                : Long.MAX_VALUE;
        extras.add(new Extra(item, shortfall(cheap, dear, item), most));
      }
    }
    extras.sort(Comparator.comparingDouble(Extra::loss));
    double marginPerCost = (double) (dear.margin - cheap.margin) / (double) costStep;
    return new Blend(cheap, dear, marginPerCost, extras.toArray(Extra[]::new));
  }
}
