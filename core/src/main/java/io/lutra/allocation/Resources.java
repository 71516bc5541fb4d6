package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a switch has to plan with.
 *
 * @param uninspectedSeconds what every packet costs
 * @param options its models, the best first, each with what it costs on top of that
 */
public record Resources(
    boolean lineRate, BigDecimal timeBudget, BigDecimal uninspectedSeconds, List<Option> options) {

  static final int ACCURACY_DECIMALS = 6;
  private static final int TIME_DECIMALS = 12;
  private static final BigDecimal DRAWS = BigDecimal.valueOf(Shares.TOTAL);

  static Resources of(Member member) {
    SwitchSpec spec = member.spec();
    BigDecimal uninspected = seconds(spec.costs().getOrDefault(SwitchSpec.UNINSPECTED, 0.0));
    List<Option> options = new ArrayList<>();
    for (Catalogue.Entry entry : member.models()) {
      BigDecimal cost = seconds(CostEstimates.secondsPerPacket(entry.model().shape(), member));
      options.add(
          new Option(
              entry.model().name(),
              accuracy(entry.scores().balancedAccuracy()),
              cost.subtract(uninspected).max(BigDecimal.ZERO)));
    }
    options.sort(GreedyPlan.BEST_FIRST.thenComparing(Option::name));
    return new Resources(
        spec.lineRate(), BigDecimal.valueOf(spec.timeBudget()), uninspected, List.copyOf(options));
  }

  static BigDecimal accuracy(double value) {
    return BigDecimal.valueOf(value).setScale(ACCURACY_DECIMALS, RoundingMode.HALF_EVEN);
  }

  private static BigDecimal seconds(double value) {
    return BigDecimal.valueOf(value).setScale(TIME_DECIMALS, RoundingMode.CEILING);
  }

  /** Whether it has a choice to make, and so a part in the fleet's average. */
  boolean needsSolver() {
    return !lineRate && !options.isEmpty();
  }

  Shares bestModel() {
    return options.isEmpty() ? Shares.NONE : Shares.allTo(options.get(0).name());
  }

  boolean holds(Shares shares) {
    return options.stream().map(Option::name).toList().containsAll(shares.draws().keySet());
  }

  /** The switch in a problem, with the time that forwarding leaves it. */
  Problem.Switch at(String name, long packets) {
    BigDecimal left = timeBudget.subtract(uninspectedSeconds.multiply(BigDecimal.valueOf(packets)));
    return new Problem.Switch(name, packets, left.max(BigDecimal.ZERO), options);
  }

  /**
   * The selector's draws for a plan. Each is rounded down, and the draws that this frees go to the
   * best models in use that the budget can still pay for.
   */
  static Shares shares(Problem.Switch node, long[] counts) {
    var packets = BigDecimal.valueOf(node.packets());
    long[] draws = new long[counts.length];
    long inspected = 0;
    long free = 0;
    // Seconds, times the number of draws, so that no division is needed.
    BigDecimal left = node.timeBudget().multiply(DRAWS);
    BigDecimal[] price = new BigDecimal[counts.length];
    for (int j = 0; j < counts.length; j++) {
      price[j] = node.options().get(j).secondsPerPacket().multiply(packets);
      draws[j] = counts[j] * Shares.TOTAL / node.packets();
      left = left.subtract(price[j].multiply(BigDecimal.valueOf(draws[j])));
      inspected += counts[j];
      free -= draws[j];
    }
    free += (inspected * Shares.TOTAL + node.packets() - 1) / node.packets();
    Map<String, Integer> byModel = new HashMap<>();
    for (int j = 0; j < counts.length; j++) {
      for (; counts[j] > 0 && free > 0 && left.compareTo(price[j]) >= 0; free--) {
        left = left.subtract(price[j]);
        draws[j]++;
      }
      byModel.put(node.options().get(j).name(), (int) draws[j]);
    }
    return new Shares(byModel);
  }

  /** The fraction of the time budget that these shares take at a rate. */
  double budgetUsed(Shares shares, double packetsPerSecond) {
    double seconds = uninspectedSeconds.doubleValue();
    for (Option option : options) {
      seconds += shares.fraction(option.name()) * option.secondsPerPacket().doubleValue();
    }
    return lineRate ? 0 : seconds * packetsPerSecond / timeBudget.doubleValue();
  }

  /** How far these shares lift the fleet above a floor, for each packet that arrives. */
  double surplus(Shares shares, double floor) {
    double surplus = 0;
    for (Option option : options) {
      surplus += shares.fraction(option.name()) * (option.accuracy().doubleValue() - floor);
    }
    return surplus;
  }
}
