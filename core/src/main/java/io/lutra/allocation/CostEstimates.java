package io.lutra.allocation;

import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import io.lutra.model.Shape;
import java.util.Map;

/** A model's cost on a switch: the measured one, or else an estimate from its shape. */
public final class CostEstimates {
  private static final double SECONDS_PER_LOOKUP = 1e-6;

  private CostEstimates() {}

  /** The whole time for a packet that the model inspects, forwarding included. */
  public static double secondsPerPacket(Shape shape, Member member) {
    Map<String, Double> costs = member.spec().costs();
    Double measured = costs.get(shape.name());
    if (measured != null) {
      return measured;
    }
    double uninspected = costs.getOrDefault(SwitchSpec.UNINSPECTED, 0.0);
    double seconds = 0;
    double lookups = 0;
    for (Catalogue.Entry other : member.models()) {
      Double cost = costs.get(other.model().name());
      if (cost != null) {
        seconds += Math.max(0, cost - uninspected);
        lookups += other.model().shape().lookups();
      }
    }
    double perLookup = lookups > 0 ? seconds / lookups : SECONDS_PER_LOOKUP;
    return Math.min(1, uninspected + perLookup * shape.lookups());
  }
}
