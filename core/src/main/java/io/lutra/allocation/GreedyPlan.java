package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The plan of last resort: each switch runs its best model on as many packets as it can afford. */
final class GreedyPlan {
  /** The most accurate first, and the cheaper of two equals. */
  static final Comparator<Option> BEST_FIRST =
      Comparator.comparing(Option::accuracy).reversed().thenComparing(Option::secondsPerPacket);

  private GreedyPlan() {}

  static Plan of(Problem problem) {
    long[][] packets =
        problem.switches().stream()
            .map(node -> counts(node, problem.minPackets(node)))
            .toArray(long[][]::new);
    long capacity = problem.capacity();
    var claim = new Plan(packets, capacity, true);
    return PlanCheck.violation(problem, claim).isEmpty()
        ? claim
        : new Plan(packets, capacity, false);
  }

  /** A model too slow for the minimum share gives way to the next best. */
  private static long[] counts(Problem.Switch node, long minPackets) {
    List<Option> options = node.options();
    long[] counts = new long[options.size()];
    IntStream.range(0, counts.length)
        .boxed()
        .filter(j -> node.affordable(options.get(j)) >= Math.max(1, minPackets))
        .min(Comparator.comparing(options::get, BEST_FIRST))
        .ifPresent(j -> counts[j] = node.affordable(options.get(j)));
    return counts;
  }
}
