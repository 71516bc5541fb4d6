package io.lutra.bench;

import io.lutra.allocation.Allocator;
import io.lutra.allocation.IlpSolver;
import io.lutra.allocation.PaperProblems;
import io.lutra.allocation.Plan;
import io.lutra.allocation.PlanCheck;
import io.lutra.allocation.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/** A plan for 1,024 switches, against the time given to ojAlgo for the program as written. */
public final class PlanBenchmark implements Benchmark {
  private static final int SWITCHES = 1_024;
  private static final int LARGE_FLEET = 10_000;
  private static final int WARM_UP = 20;
  private static final int RUNS = 21;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  private final Allocator allocator = new Allocator();

  @Override
  public Result run(Path data) {
    for (int seed = 0; seed < WARM_UP; seed++) {
      allocator.allocate(PaperProblems.mixedFleet(SWITCHES, seed), TIME_LIMIT);
    }
    // Equal budgets leave the most ties to search, so this is the slower of the two families.
    Problem problem = PaperProblems.equalFleet(SWITCHES, WARM_UP);
    double millis = medianMillis(problem, RUNS);
    double largeMillis = medianMillis(PaperProblems.equalFleet(LARGE_FLEET, WARM_UP), 3);
    Plan plan = allocator.allocate(problem, TIME_LIMIT);
    String note =
        String.format(
            Locale.ROOT,
            "Lutra inspects %,d, proven at most %,d (%,d switches: %.0f ms). The baseline is the"
                + " time given to ojAlgo, which %s",
            plan.inspected(),
            plan.upperBound(),
            LARGE_FLEET,
            largeMillis,
            baseline(problem));
    return Result.ofTimes("plan", "ms", millis, (double) TIME_LIMIT.toMillis(), note);
  }

  /** The exact check of the plan is part of the time. */
  private double medianMillis(Problem problem, int runs) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      allocator.allocate(problem, TIME_LIMIT);
      millis[run] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis[runs / 2];
  }

  private static String baseline(Problem problem) {
    long start = System.nanoTime();
    IlpSolver.Attempt attempt = IlpSolver.attempt(problem, TIME_LIMIT);
    String answer =
        attempt
            .plan()
            .map(
                plan ->
                    PlanCheck.violation(problem, plan)
                        .map(violation -> "a plan in which " + violation)
                        .orElse(String.format(Locale.ROOT, "%,d inspected", plan.inspected())))
            .orElse("no plan");
    return String.format(
        Locale.ROOT,
        "ended %s after %.1f s with %s.",
        attempt.state(),
        (System.nanoTime() - start) / 1e9,
        answer);
  }
}
