package io.lutra.allocation;

import java.time.Duration;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Solves a problem, and lets no plan out unchecked. */
public final class Allocator {
  private final Solver solver;

  public Allocator() {
    this(new PriceSolver());
  }

  public Allocator(Solver solver) {
    this.solver = solver;
  }

  /** The solver's plan if it passes {@link PlanCheck}, and a greedy one if not. */
  public Plan allocate(Problem problem, Duration timeLimit) {
    Plan plan = solver.solve(problem, timeLimit);
    Optional<String> violation = PlanCheck.violation(problem, plan);
    if (violation.isPresent()) {
      LoggerFactory.getLogger(Allocator.class)
          .warn("Using a greedy plan, because in the solver's {}", violation.get());
      return GreedyPlan.of(problem);
    }
    if (!plan.floorMet()) {
      // A claim that the floor is out of reach is not proof either.
      Plan greedy = GreedyPlan.of(problem);
      return greedy.floorMet() && greedy.inspected() > 0 ? greedy : plan;
    }
    return plan;
  }
}
