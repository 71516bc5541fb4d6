package io.lutra.allocation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.lutra.fleet.Shares;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * One solve over the switches that have a fresh rate.
 *
 * @param shares in the order of the switches
 */
record FleetSolve(List<Shares> shares, PlanUpdate.Solve summary) {
  /** Aiming this far above the floor pays for rounding to draws, and for writes left out. */
  private static final double FLOOR_MARGIN = 1e-4;

  /** A smaller move of a switch's packets is not worth a write. */
  private static final double NEGLIGIBLE_SHARE = 0.02;

  static FleetSolve of(
      List<TrackedSwitch> fleet, AllocationSettings settings, Allocator allocator) {
    long start = System.nanoTime();
    List<Problem.Switch> nodes = new ArrayList<>();
    for (TrackedSwitch node : fleet) {
      double packets = Math.ceil(node.plannedRate * (1 + settings.headroom()));
      nodes.add(
          resources(node)
              .at(node.name, (long) Math.max(1, Math.min(packets, Problem.MAX_PACKETS))));
    }
    var problem = problem(settings.minAccuracy() + FLOOR_MARGIN, settings, nodes);
    Plan plan = allocator.allocate(problem, settings.solverTimeLimit());
    if (!plan.floorMet()) {
      problem = problem(settings.minAccuracy(), settings, nodes);
      plan = allocator.allocate(problem, settings.solverTimeLimit());
    }
    List<Shares> shares = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      shares.add(Resources.shares(nodes.get(i), plan.packets()[i]));
    }
    keepNearPlans(fleet, nodes, shares, settings.minAccuracy());
    return new FleetSolve(
        shares,
        new PlanUpdate.Solve(
            nodes.size(),
            problem.offered(),
            plan.inspected(),
            plan.upperBound(),
            plan.accuracy(problem),
            plan.floorMet(),
            (System.nanoTime() - start) / 1e6));
  }

  private static Problem problem(
      double floor, AllocationSettings settings, List<Problem.Switch> nodes) {
    return new Problem(
        Resources.accuracy(Math.min(1, floor)), BigDecimal.valueOf(settings.minShare()), nodes);
  }

  /** Leaves a switch whose own inputs stand on its old shares, while the floor allows it. */
  private static void keepNearPlans(
      List<TrackedSwitch> fleet, List<Problem.Switch> nodes, List<Shares> shares, double floor) {
    double surplus = 0;
    for (int i = 0; i < fleet.size(); i++) {
      surplus += nodes.get(i).packets() * resources(fleet.get(i)).surplus(shares.get(i), floor);
    }
    for (int i = 0; i < fleet.size(); i++) {
      TrackedSwitch node = fleet.get(i);
      Shares old = node.shares;
      if (node.pending == null && old != null && near(old, shares.get(i))) {
        Resources resources = resources(node);
        double loss =
            nodes.get(i).packets()
                * (resources.surplus(shares.get(i), floor) - resources.surplus(old, floor));
        if (loss <= Math.max(0, surplus)) {
          surplus -= loss;
          shares.set(i, old);
        }
      }
    }
  }

  private static boolean near(Shares old, Shares solved) {
    double moved = 0;
    for (String model : Sets.union(old.draws().keySet(), solved.draws().keySet())) {
      moved += Math.abs(old.fraction(model) - solved.fraction(model));
    }
    return moved <= NEGLIGIBLE_SHARE * solved.inspectedFraction();
  }

  private static Resources resources(TrackedSwitch node) {
    return requireNonNull(node.resources);
  }
}
