package io.lutra.learning;

import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.packet.Prefix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds hosts that are labelled as attackers for doing what they were earlier labelled normal for.
 * A host that really turns sends something new, so its label stands.
 */
final class Disputes {
  private static final int FIRST_HIGH_PORT = 1024;

  private static final long SPELL_MILLIS = 5_000;

  private record Accusation(Prefix source, String className) {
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

  /** All attack labels of one class in one stretch of time. */
  private record Spell(String className, long number) {
    static Spell of(Observation row) {
      return new Spell(row.label(), row.timeMillis() / SPELL_MILLIS);
    }
  }

  private final Set<Accusation> accusations;

  Disputes(List<Observation> rows) {
    Map<Habit, Long> normalSince = new HashMap<>();
    Map<Accusation, Long> accusedSince = new HashMap<>();
    List<Observation> attacks = new ArrayList<>();
    for (Observation row : rows) {
      if (row.label().equals(Catalogue.NORMAL)) {
        normalSince.merge(Habit.of(row), row.timeMillis(), Math::min);
      } else {
        accusedSince.merge(Accusation.of(row), row.timeMillis(), Math::min);
        attacks.add(row);
      }
    }
    Set<Accusation> contradicted =
        mostly(
            attacks,
            Accusation::of,
            row ->
                normalSince.getOrDefault(Habit.of(row), Long.MAX_VALUE)
                    <= accusedSince.getOrDefault(Accusation.of(row), 0L));
    // Labels that are mostly contradicted come from a broken source, so the rest go with them.
    Set<Spell> broken =
        mostly(attacks, Spell::of, row -> contradicted.contains(Accusation.of(row)));
    accusations =
        new HashSet<>(mostly(attacks, Accusation::of, row -> broken.contains(Spell.of(row))));
    accusations.addAll(contradicted);
  }

  /** The groups in which more than half the rows pass the test. */
  private static <G> Set<G> mostly(
      List<Observation> rows, Function<Observation, G> group, Predicate<Observation> test) {
    Map<G, Integer> votes = new HashMap<>();
    rows.forEach(row -> votes.merge(group.apply(row), test.test(row) ? 1 : -1, Integer::sum));
    votes.values().removeIf(balance -> balance <= 0);
    return votes.keySet();
  }

  List<Observation> undisputed(List<Observation> rows) {
    return rows.stream().filter(row -> !accusations.contains(Accusation.of(row))).toList();
  }

  int hosts() {
    return accusations.size();
  }
}
