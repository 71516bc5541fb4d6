package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A problem's decimals as 64-bit whole numbers. Digits that do not fit are rounded one way: for the
 * plan, so that a bound holds, or against it, so that a plan does.
 */
final class WholeUnits {
  private static final int MAX_TIME_DECIMALS = 18;
  private static final double MAX_TOTAL_MARGIN = 0x1p60;

  /** A switch with no model inspects nothing, whatever it is offered. */
  private static final Menu NO_MODELS = new Menu(List.of(new Menu.Item(0, 0, 0)));

  private record Scaled(Menu menu, int timeDecimals) {}

  private final Problem problem;
  private final boolean favourPlan;
  private final int accuracyDecimals;
  private final Map<List<Option>, Scaled> menus = new HashMap<>();
  private boolean exact = true;

  WholeUnits(Problem problem, boolean favourPlan) {
    this.problem = problem;
    this.favourPlan = favourPlan;
    int decimals = problem.minAccuracy().scale();
    double floor = problem.minAccuracy().doubleValue();
    double totalMargin = 0;
    for (Problem.Switch node : problem.switches()) {
      double widest = 0;
      for (Option option : node.options()) {
        decimals = Math.max(decimals, option.accuracy().scale());
        widest = Math.max(widest, Math.abs(option.accuracy().doubleValue() - floor));
      }
      totalMargin += (widest + Math.ulp(1.0)) * (double) (node.packets() + 1);
    }
    accuracyDecimals = Math.min(decimals, (int) Math.log10(MAX_TOTAL_MARGIN / totalMargin));
  }

  /** Whether the curves given out so far lost no digit. */
  boolean exact() {
    return exact;
  }

  /** One for each switch, in order. */
  List<Curve> curves(long maxSteps) {
    List<Curve> curves = new ArrayList<>();
    for (Problem.Switch node : problem.switches()) {
      if (node.options().isEmpty()) {
        curves.add(new Curve(NO_MODELS, 0, 0, 0, maxSteps));
        continue;
      }
      Scaled scaled = menus.computeIfAbsent(node.options(), this::scale);
      // Costs are whole, so the budget's further digits buy nothing.
      long budget = whole(node.timeBudget(), scaled.timeDecimals(), RoundingMode.FLOOR);
      curves.add(
          new Curve(scaled.menu(), budget, node.packets(), problem.minPackets(node), maxSteps));
    }
    return curves;
  }

  private Scaled scale(List<Option> options) {
    int decimals = 0;
    for (Option option : options) {
      decimals = Math.max(decimals, Math.min(MAX_TIME_DECIMALS, option.secondsPerPacket().scale()));
    }
    List<Menu.Item> items = new ArrayList<>();
    for (Option option : options) {
      BigDecimal margin = option.accuracy().subtract(problem.minAccuracy());
      items.add(
          new Menu.Item(
              items.size(),
              rounded(option.secondsPerPacket(), decimals, !favourPlan),
              rounded(margin, accuracyDecimals, favourPlan)));
    }
    return new Scaled(new Menu(items), decimals);
  }

  private long rounded(BigDecimal value, int decimals, boolean up) {
    long floor = whole(value, decimals, RoundingMode.FLOOR);
    long ceiling = whole(value, decimals, RoundingMode.CEILING);
    exact &= floor == ceiling;
    return up ? ceiling : floor;
  }

  private static long whole(BigDecimal value, int decimals, RoundingMode rounding) {
    return value.movePointRight(decimals).setScale(0, rounding).longValueExact();
  }
}
