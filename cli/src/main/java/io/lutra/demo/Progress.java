package io.lutra.demo;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.control.Event;
import io.lutra.fleet.Shares;
import io.lutra.messages.EventMessage;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the job has done so far, as its events tell it. */
final class Progress {
  private final Map<Event.Type, Integer> counts = new EnumMap<>(Event.Type.class);
  private final Map<String, JsonNode> switches = new HashMap<>();
  private final Set<Long> versionsInstalled = new HashSet<>();
  private int plansInstalled;
  private long stableVersion;
  private boolean learning;

  void add(EventMessage event) {
    counts.merge(event.type(), 1, Integer::sum);
    JsonNode details = event.details();
    switch (event.type()) {
      case SWITCH -> addSwitch(details);
      case RETRAIN_STARTED -> learning = true;
      case RETRAIN_FAILED, GATE_REFUSED -> learning = false;
      case PROMOTED, ROLLED_BACK, PINNED -> {
        learning = false;
        stableVersion = details.path("version").asLong();
      }
      default -> {}
    }
  }

  private void addSwitch(JsonNode status) {
    JsonNode before = switches.put(status.path("switch").asText(), status);
    JsonNode shares = status.path("shares");
    if (!shares.isEmpty() && (before == null || !shares.equals(before.path("shares")))) {
      plansInstalled++;
    }
    if (status.path("version").asLong() > 0) {
      versionsInstalled.add(status.path("version").asLong());
    }
  }

  int count(Event.Type type) {
    return counts.getOrDefault(type, 0);
  }

  /** Whether a retrain, or the rollout of its result, is under way. */
  boolean learning() {
    return learning;
  }

  long switchesInSync() {
    return switches.values().stream()
        .filter(status -> status.path("state").asText().equals("IN_SYNC"))
        .count();
  }

  /** Whether every switch gives all its packets to one model of the stable version. */
  boolean allInspectEverything() {
    return switches.values().stream()
        .allMatch(
            status ->
                status.path("version").asLong() == stableVersion
                    && status.path("shares").size() == 1
                    && status.path("shares").elements().next().asInt() == Shares.TOTAL);
  }

  int plansInstalled() {
    return plansInstalled;
  }

  int modelsInstalled() {
    return versionsInstalled.size();
  }
}
