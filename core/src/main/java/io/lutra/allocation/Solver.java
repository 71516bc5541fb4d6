package io.lutra.allocation;

import java.time.Duration;

/** Finds a plan. Its word is not taken: see {@link Allocator}. */
@FunctionalInterface
public interface Solver {
  /**
   * @param timeLimit when to stop improving; some plan is returned however short it is
   */
  Plan solve(Problem problem, Duration timeLimit);
}
