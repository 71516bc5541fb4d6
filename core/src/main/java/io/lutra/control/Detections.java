package io.lutra.control;

import io.lutra.packet.Prefix;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds up attack verdicts by source, target and class, in bounded room. Past a few sources for one
 * target the rest count as "any source", so a spoofed flood is a handful of lines.
 */
public final class Detections {
  public static final int MAX_SOURCES_PER_TARGET = 8;
  public static final int MAX_TARGETS = 100;

  /**
   * @param switchName the first switch that reported it
   * @param packets mirrored packets, scaled up by the mirror's sampling
   */
  public record Detection(
      Prefix source,
      Prefix target,
      int verdict,
      String switchName,
      long packets,
      long fromMillis,
      long toMillis) {

    private Detection plus(Detection more) {
      return new Detection(
          source,
          target,
          verdict,
          switchName,
          packets + more.packets,
          Math.min(fromMillis, more.fromMillis),
          Math.max(toMillis, more.toMillis));
    }
  }

  private record Target(Prefix address, int verdict) {}

  private final Map<Target, Map<Prefix, Detection>> targets = new LinkedHashMap<>();

  public void add(Detection seen) {
    var target = new Target(seen.target(), seen.verdict());
    if (targets.size() >= MAX_TARGETS && !targets.containsKey(target)) {
      target = new Target(Prefix.ANY, seen.verdict());
    }
    Map<Prefix, Detection> sources = targets.computeIfAbsent(target, unused -> new HashMap<>());
    boolean named = sources.size() < MAX_SOURCES_PER_TARGET || sources.containsKey(seen.source());
    Prefix source = named ? seen.source() : Prefix.ANY;
    sources.merge(
        source,
        new Detection(
            source,
            target.address(),
            seen.verdict(),
            seen.switchName(),
            seen.packets(),
            seen.fromMillis(),
            seen.toMillis()),
        Detection::plus);
  }

  /** All that was added since the last call. */
  public List<Detection> drain() {
    List<Detection> all =
        targets.values().stream().flatMap(sources -> sources.values().stream()).toList();
    targets.clear();
    return all;
  }
}
