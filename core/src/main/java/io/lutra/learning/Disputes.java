package io.lutra.learning;

import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.packet.Prefix;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds hosts that are labelled as attackers for doing what they were labelled normal for. A host
 * that really turns sends something new, so its label stands.
 */
final class Disputes {
  private static final int FIRST_HIGH_PORT = 1024;

  record Accusation(Prefix source, String className) {
    static Accusation of(Observation row) {
      return new Accusation(row.flow().source(), row.label());
    }
  }

  private record Habit(
      Prefix source, Prefix target, int protocol, int service, int flags, int pace) {
    static Habit of(Observation row) {
      int[] features = row.features();
      int port = Math.min(row.flow().sourcePort(), row.flow().destinationPort());
      int newFlows =
          Math.max(
              features[Feature.SRC_NEW_FLOWS.ordinal()],
              features[Feature.PAIR_NEW_FLOWS.ordinal()]);
      return new Habit(
          row.flow().source(),
          row.flow().destination(),
          row.flow().protocol(),
          Math.min(port, FIRST_HIGH_PORT),
          features[Feature.TCP_FLAGS.ordinal()],
          FeatureCounts.bucket(newFlows) / 2);
    }
  }

  private Disputes() {}

  /** The accusations for which most rows repeat a habit of the same host's normal rows. */
  static Set<Accusation> among(List<Observation> rows) {
    Set<Habit> normal =
        rows.stream()
            .filter(row -> row.label().equals(Catalogue.NORMAL))
            .map(Habit::of)
            .collect(Collectors.toSet());
    Map<Accusation, Integer> votes = new HashMap<>();
    for (Observation row : rows) {
      if (!row.label().equals(Catalogue.NORMAL)) {
        votes.merge(Accusation.of(row), normal.contains(Habit.of(row)) ? 1 : -1, Integer::sum);
      }
    }
    votes.values().removeIf(balance -> balance <= 0);
    return votes.keySet();
  }
}
