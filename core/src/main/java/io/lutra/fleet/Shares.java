package io.lutra.fleet;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Map;

/**
 * A switch's plan: how many of the selector's equally likely draws go to each model. The draws left
 * over are uninspected.
 */
public record Shares(Map<String, Integer> draws) {
  public static final int DRAW_BITS = 16;
  public static final int TOTAL = 1 << DRAW_BITS;
  public static final Shares NONE = new Shares(Map.of());

  public Shares {
    require(draws.values().stream().allMatch(count -> count >= 0), "a share is negative");
    require(
        draws.values().stream().mapToLong(count -> count).sum() <= TOTAL,
        "shares exceed the whole");
    draws = ImmutableSortedMap.copyOf(Maps.filterValues(draws, count -> count > 0));
  }

  public static Shares allTo(String model) {
    return new Shares(Map.of(model, TOTAL));
  }

  public double fraction(String model) {
    return draws.getOrDefault(model, 0) / (double) TOTAL;
  }

  public double inspectedFraction() {
    return draws.keySet().stream().mapToDouble(this::fraction).sum();
  }
}
