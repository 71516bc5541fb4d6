package io.lutra.labels;

import io.lutra.model.Catalogue;
import io.lutra.packet.Prefix;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A bounded set of labels that finds the one which decides a packet's class. Labels that test the
 * same fields share a hash table, so a look-up costs one probe for each kind of label.
 */
final class LabelIndex {
  private static final int MAX_KINDS = 64;
  private static final int MAX_RANGES_PER_KEY = 4_096;

  /** One lost label that reaches far ahead must not stop all learning until then. */
  private static final long MAX_DOUBT_MILLIS = 600_000;

  enum Strength {
    NONE,
    WEAK,
    STRONG,
    /** Equally specific labels name different classes. */
    DISPUTED
  }

  record Match(Strength strength, String className) {
    static final Match NONE = new Match(Strength.NONE, Observation.UNLABELLED);
    static final Match DISPUTED = new Match(Strength.DISPUTED, Observation.UNLABELLED);
  }

  /** Which fields a label tests. */
  private record Kind(
      boolean weak,
      boolean oneSwitch,
      int sourceLength,
      int destinationLength,
      boolean protocol,
      boolean sourcePort,
      boolean destinationPort) {

    static Kind of(Label label) {
      return new Kind(
          label.weak(),
          !label.switchName().equals(Label.ANY_SWITCH),
          label.source().length(),
          label.destination().length(),
          label.protocol() != Label.ANY,
          label.sourcePort() != Label.ANY,
          label.destinationPort() != Label.ANY);
    }

    /** The more bits a label tests, the higher it ranks. Weak ones rank lowest. */
    int rank() {
      int portBits = (sourcePort ? 16 : 0) + (destinationPort ? 16 : 0);
      return weak ? 0 : 1 + sourceLength + destinationLength + (protocol ? 8 : 0) + portBits;
    }

    Key key(String switchName, Flow flow) {
      return new Key(
          oneSwitch ? switchName : Label.ANY_SWITCH,
          new Flow(
              flow.sourceHigh() & Prefix.highMask(sourceLength),
              flow.sourceLow() & Prefix.lowMask(sourceLength),
              flow.destinationHigh() & Prefix.highMask(destinationLength),
              flow.destinationLow() & Prefix.lowMask(destinationLength),
              protocol ? flow.protocol() : Label.ANY,
              sourcePort ? flow.sourcePort() : Label.ANY,
              destinationPort ? flow.destinationPort() : Label.ANY));
    }
  }

  private record Key(String switchName, Flow flow) {
    static Key of(Label label) {
      return new Key(
          label.switchName(),
          new Flow(
              label.source().high(),
              label.source().low(),
              label.destination().high(),
              label.destination().low(),
              label.protocol(),
              label.sourcePort(),
              label.destinationPort()));
    }
  }

  private final int capacity;

  /** Each table runs from the key that was labelled longest ago to the latest. */
  private final Map<Kind, LinkedHashMap<Key, TimeRanges>> tables = new HashMap<>();

  private int size;
  private long evicted;
  private long doubtUntilMillis = Long.MIN_VALUE;

  LabelIndex(int capacity) {
    this.capacity = capacity;
  }

  void add(Label label) {
    Kind kind = Kind.of(label);
    if (!tables.containsKey(kind) && tables.size() == MAX_KINDS) {
      evict(label);
      return;
    }
    var table = tables.computeIfAbsent(kind, unused -> new LinkedHashMap<>());
    Key key = Key.of(label);
    TimeRanges ranges = Objects.requireNonNullElseGet(table.remove(key), TimeRanges::new);
    size -= ranges.size();
    ranges.add(label);
    if (ranges.size() > MAX_RANGES_PER_KEY) {
      evict(ranges.removeEarliest());
    }
    size += ranges.size();
    table.put(key, ranges);
    while (size > capacity) {
      evictFromLargestTable();
    }
  }

  /** A flood of flow labels thus displaces its own kind, and not an operator's few host labels. */
  private void evictFromLargestTable() {
    var largest = tables.values().stream().max(Comparator.comparingInt(Map::size)).orElseThrow();
    Iterator<TimeRanges> oldest = largest.values().iterator();
    TimeRanges ranges = oldest.next();
    oldest.remove();
    size -= ranges.size();
    ranges.all().forEach(this::evict);
  }

  private void evict(Label label) {
    evicted++;
    if (!label.className().equals(Catalogue.NORMAL)) {
      long until = Math.min(label.toMillis(), label.fromMillis() + MAX_DOUBT_MILLIS);
      doubtUntilMillis = Math.max(doubtUntilMillis, until);
    }
  }

  Match match(Observation packet) {
    Match best = Match.NONE;
    int bestRank = -1;
    for (var table : tables.entrySet()) {
      Kind kind = table.getKey();
      int rank = kind.rank();
      if (rank < bestRank) {
        continue;
      }
      TimeRanges ranges = table.getValue().get(kind.key(packet.switchName(), packet.flow()));
      if (ranges == null) {
        continue;
      }
      for (Label label : ranges.near(packet.timeMillis(), packet.timeMillis())) {
        if (packet.timeMillis() > label.toMillis()) {
          continue;
        }
        if (rank > bestRank) {
          best = new Match(kind.weak() ? Strength.WEAK : Strength.STRONG, label.className());
          bestRank = rank;
        } else if (!best.className().equals(label.className())) {
          best = Match.DISPUTED;
        }
      }
    }
    // The attack label that outranked this one may be among those that there was no room for.
    boolean doubtful =
        packet.timeMillis() <= doubtUntilMillis && best.className().equals(Catalogue.NORMAL);
    return doubtful ? Match.DISPUTED : best;
  }

  void dropEndedBefore(long timeMillis) {
    for (var table : tables.values()) {
      table.values().forEach(ranges -> ranges.dropEndedBefore(timeMillis));
      table.values().removeIf(ranges -> ranges.size() == 0);
    }
    tables.values().removeIf(Map::isEmpty);
    size =
        tables.values().stream()
            .flatMap(table -> table.values().stream())
            .mapToInt(TimeRanges::size)
            .sum();
  }

  List<Label> labels() {
    return tables.values().stream()
        .flatMap(table -> table.values().stream())
        .flatMap(ranges -> ranges.all().stream())
        .toList();
  }

  int size() {
    return size;
  }

  long evicted() {
    return evicted;
  }
}
