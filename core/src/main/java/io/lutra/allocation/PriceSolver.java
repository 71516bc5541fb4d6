package io.lutra.allocation;

import io.lutra.allocation.Curve.Point;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Lutra's solver. Only the accuracy floor couples the switches, so it puts a price on a packet,
 * lets each switch choose alone in whole packets, and then trades packets among them. Its effort is
 * counted in steps, so a problem always gets the same plan unless the time limit cuts in.
 */
public final class PriceSolver implements Solver {
  /** Up to this many switches, it works hard for the very last packet. */
  private static final int SMALL_FLEET = 256;

  private static final long SMALL_FLEET_SEARCH_STEPS = 2_000_000;
  private static final long LARGE_FLEET_STEPS_PER_SWITCH = 1_000;
  private static final long THOROUGH_EXCHANGE_STEPS = 20_000_000;
  private static final long QUICK_EXCHANGE_STEPS = 300_000;

  @Override
  public Plan solve(Problem problem, Duration timeLimit) {
    if (problem.everyModelIsBelowFloor()) {
      return GreedyPlan.of(problem);
    }
    var deadline = Deadline.after(timeLimit);
    var generous = new WholeUnits(problem, true);
    Optional<Plan> plan = solve(problem, generous, deadline);
    if (plan.isPresent()
        && !generous.exact()
        && PlanCheck.violation(problem, plan.get()).isPresent()) {
      long upperBound = plan.get().upperBound();
      plan =
          solve(problem, new WholeUnits(problem, false), Deadline.after(timeLimit))
              .map(strict -> new Plan(strict.packets(), upperBound, true));
    }
    return plan.orElseGet(() -> GreedyPlan.of(problem));
  }

  /** Nothing if the minimum shares put the floor out of reach. */
  private static Optional<Plan> solve(Problem problem, WholeUnits units, Deadline deadline) {
    int count = problem.switches().size();
    boolean small = count <= SMALL_FLEET;
    List<Curve> curves =
        units.curves(
            small ? SMALL_FLEET_SEARCH_STEPS / Math.max(1, count) : LARGE_FLEET_STEPS_PER_SWITCH);
    Point[] fullest = curves.stream().map(c -> c.at(c.maxPackets)).toArray(Point[]::new);
    Point capacity = PriceSearch.total(fullest);
    if (capacity.margin() >= 0) {
      return Optional.of(plan(problem, curves, fullest, capacity.packets()));
    }
    Point[] safest =
        curves.stream()
            .map(c -> c.peak(0, c.at(c.minPackets), c.minPackets, c.maxPackets, 0).point())
            .toArray(Point[]::new);
    if (PriceSearch.total(safest).margin() < 0) {
      return Optional.empty();
    }
    var search = new PriceSearch(curves, safest, fullest);
    search.narrow(deadline);
    Point[] points = search.spendMargin();
    var exchange = new Exchange(curves, points, search.price(), search.negligible(), deadline);
    exchange.addPackets(small ? THOROUGH_EXCHANGE_STEPS : QUICK_EXCHANGE_STEPS);
    exchange.addAccuracy(QUICK_EXCHANGE_STEPS);
    return Optional.of(plan(problem, curves, points, exchange.upperBound()));
  }

  private static Plan plan(Problem problem, List<Curve> curves, Point[] points, long upperBound) {
    long[][] packets = new long[points.length][];
    for (int i = 0; i < points.length; i++) {
      packets[i] =
          problem.switches().get(i).options().isEmpty()
              ? new long[0]
              : curves.get(i).mixer.mix(points[i].packets(), points[i].margin());
    }
    return new Plan(packets, upperBound, true);
  }
}
