package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tries every mix on every switch, in the problem's own decimals. */
final class Exhaustive {
  /**
   * @param margin the sum over the inspected packets of accuracy less the floor
   */
  record Best(long inspected, BigDecimal margin) {
    Best {
      margin = margin.stripTrailingZeros();
    }

    static Best of(Problem problem, Plan plan) {
      BigDecimal margin = BigDecimal.ZERO;
      for (int i = 0; i < plan.packets().length; i++) {
        for (int j = 0; j < plan.packets()[i].length; j++) {
          BigDecimal accuracy = problem.switches().get(i).options().get(j).accuracy();
          BigDecimal each = accuracy.subtract(problem.minAccuracy());
          margin = margin.add(each.multiply(BigDecimal.valueOf(plan.packets()[i][j])));
        }
      }
      return new Best(plan.inspected(), margin);
    }
  }

  private Exhaustive() {}

  /** The most packets and then the most accuracy, or nothing if no plan meets the floor. */
  static Optional<Best> solve(Problem problem) {
    var fleet = new TreeMap<>(Map.of(0L, BigDecimal.ZERO));
    for (Problem.Switch node : problem.switches()) {
      Map<Long, BigDecimal> own = new HashMap<>();
      mixes(problem, node, 0, 0, node.timeBudget(), BigDecimal.ZERO, own);
      own.keySet().removeIf(count -> count < problem.minPackets(node));
      var next = new TreeMap<Long, BigDecimal>();
      fleet.forEach(
          (before, sum) ->
              own.forEach(
                  (count, margin) -> next.merge(before + count, sum.add(margin), BigDecimal::max)));
      fleet = next;
    }
    return fleet.descendingMap().entrySet().stream()
        .filter(total -> total.getValue().signum() >= 0)
        .map(total -> new Best(total.getKey(), total.getValue()))
        .findFirst();
  }

  private static void mixes(
      Problem problem,
      Problem.Switch node,
      int model,
      long count,
      BigDecimal timeLeft,
      BigDecimal margin,
      Map<Long, BigDecimal> best) {
    if (count > node.packets() || timeLeft.signum() < 0) {
      return;
    }
    best.merge(count, margin, BigDecimal::max);
    for (int j = model; j < node.options().size(); j++) {
      Option option = node.options().get(j);
      BigDecimal more = margin.add(option.accuracy()).subtract(problem.minAccuracy());
      mixes(problem, node, j, count + 1, timeLeft.subtract(option.secondsPerPacket()), more, best);
    }
  }
}
