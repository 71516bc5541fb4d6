package io.lutra.cluster;

import io.lutra.dataplane.Outcome;
import io.lutra.local.SoftwareFleet;
import io.lutra.model.Catalogue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Watches every packet for a switch that loses its model, or goes back to an older version. */
final class Verdicts implements SoftwareFleet.Verdicts {
  private final Map<String, Long> latest = new HashMap<>();
  private final Map<String, Long> highest = new HashMap<>();
  private final Map<String, Long> detections = new HashMap<>();
  private final Set<String> mayBeEmpty = new HashSet<>();
  private final List<String> lapses = new ArrayList<>();

  @Override
  public synchronized void seen(String switchName, Outcome outcome, String label) {
    long high = highest.merge(switchName, outcome.version, Math::max);
    Long before = latest.put(switchName, outcome.version);
    boolean excused = outcome.version == 0 && mayBeEmpty.contains(switchName);
    if (outcome.version < high && before != outcome.version && !excused) {
      lapses.add(switchName + " went from version " + high + " to " + outcome.version);
    }
    if (outcome.verdict != Catalogue.NORMAL_ID && !label.equals(Catalogue.NORMAL)) {
      detections.merge(switchName, 1L, Long::sum);
    }
  }

  /** The switch is about to be restarted, which empties its tables. */
  synchronized void excuseEmpty(String switchName) {
    mayBeEmpty.add(switchName);
  }

  /** The version that served the switch's latest packet. */
  synchronized long version(String switchName) {
    return latest.getOrDefault(switchName, 0L);
  }

  /** Attack packets that the switch took for attacks. */
  synchronized long detections(String switchName) {
    return detections.getOrDefault(switchName, 0L);
  }

  synchronized List<String> lapses() {
    return List.copyOf(lapses);
  }
}
