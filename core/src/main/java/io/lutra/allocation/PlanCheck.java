package io.lutra.allocation;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * Checks a plan against a problem's own decimals, exactly, and shares no arithmetic with solvers.
 */
public final class PlanCheck {
  private PlanCheck() {}

  /** The first constraint that the plan breaks. A plan that disclaims the floor is excused it. */
  public static Optional<String> violation(Problem problem, Plan plan) {
    if (plan.packets().length != problem.switches().size()) {
      return Optional.of("the plan is for other switches");
    }
    BigDecimal correct = BigDecimal.ZERO;
    for (int i = 0; i < plan.packets().length; i++) {
      Problem.Switch node = problem.switches().get(i);
      long[] counts = plan.packets()[i];
      if (counts.length != node.options().size()) {
        return Optional.of(node.name() + " is given other models than it holds");
      }
      BigDecimal seconds = BigDecimal.ZERO;
      long inspected = 0;
      for (int j = 0; j < counts.length; j++) {
        if (counts[j] < 0 || counts[j] > node.packets() - inspected) {
          return Optional.of(node.name() + " inspects packets that it does not receive");
        }
        if (counts[j] > 0) {
          var count = BigDecimal.valueOf(counts[j]);
          seconds = seconds.add(count.multiply(node.options().get(j).secondsPerPacket()));
          correct = correct.add(count.multiply(node.options().get(j).accuracy()));
          inspected += counts[j];
        }
      }
      if (seconds.compareTo(node.timeBudget()) > 0) {
        return Optional.of(node.name() + " overruns its time budget");
      }
      if (inspected < problem.minPackets(node)) {
        return Optional.of(node.name() + " inspects less than its minimum share");
      }
    }
    BigDecimal needed = problem.minAccuracy().multiply(BigDecimal.valueOf(plan.inspected()));
    if (plan.floorMet() && correct.compareTo(needed) < 0) {
      return Optional.of("the mean accuracy is below the floor");
    }
    return plan.upperBound() < plan.inspected()
        ? Optional.of("the upper bound is below the plan")
        : Optional.empty();
  }
}
