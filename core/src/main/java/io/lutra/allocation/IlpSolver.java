package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/**
 * The integer program as the pruning paper writes it, handed to ojAlgo. It suits one switch, and is
 * the cross-check and baseline for {@link PriceSolver}. It does not break ties by accuracy.
 */
public final class IlpSolver implements Solver {
  static {
    // Or it prints a notice about hardware profiles on standard output.
    System.setProperty("shut.up.ojAlgo", "true");
  }

  /**
   * @param state ojAlgo's own word for how it ended, which proves nothing
   * @param plan unchecked; its bound is only the switches' capacity
   */
  public record Attempt(String state, Optional<Plan> plan) {}

  /** A greedy plan stands in when ojAlgo finds none, since it may wrongly say that none exists. */
  @Override
  public Plan solve(Problem problem, Duration timeLimit) {
    return problem.everyModelIsBelowFloor()
        ? GreedyPlan.of(problem)
        : attempt(problem, timeLimit).plan().orElseGet(() -> GreedyPlan.of(problem));
  }

  public static Attempt attempt(Problem problem, Duration timeLimit) {
    var model = new ExpressionsBasedModel();
    model.options.time_abort = timeLimit.toMillis();
    model.options.time_suffice = timeLimit.toMillis();
    Expression floor = model.addExpression().lower(0);
    for (Problem.Switch node : problem.switches()) {
      Expression time = model.addExpression().upper(node.timeBudget());
      Expression count =
          model.addExpression().lower(problem.minPackets(node)).upper(node.packets());
      for (Option option : node.options()) {
        Variable packets = model.addVariable().integer().lower(0).upper(node.packets()).weight(1);
        floor.set(packets, option.accuracy().subtract(problem.minAccuracy()));
        time.set(packets, option.secondsPerPacket());
        count.set(packets, BigDecimal.ONE);
      }
    }
    Optimisation.Result result = model.maximise();
    return new Attempt(
        result.getState().name(),
        result.getState().isFeasible() ? Optional.of(plan(problem, result)) : Optional.empty());
  }

  private static Plan plan(Problem problem, Optimisation.Result result) {
    List<long[]> packets = new ArrayList<>();
    int variable = 0;
    for (Problem.Switch node : problem.switches()) {
      long[] counts = new long[node.options().size()];
      for (int j = 0; j < counts.length; j++) {
        counts[j] = Math.round(result.doubleValue(variable++));
      }
      packets.add(counts);
    }
    return new Plan(packets.toArray(long[][]::new), problem.capacity(), true);
  }
}
