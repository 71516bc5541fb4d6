package io.lutra.labels;

import io.lutra.model.Catalogue;
import io.lutra.packet.Prefix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A bounded set of labels that finds the one which decides a packet's class. Labels that test the
 * same fields share a hash table, so a look-up costs one probe for each kind of label.
 */
final class LabelIndex {
  private static final int MAX_KINDS = 64;
  private static final int MAX_RANGES_PER_KEY = 512;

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
  private final Map<Kind, LinkedHashMap<Key, List<Label>>> tables = new HashMap<>();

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
    List<Label> before = table.remove(key);
    List<Label> ranges = before == null ? new ArrayList<>(1) : before;
    size -= ranges.size();
    merge(label, ranges);
    size += ranges.size();
    table.put(key, ranges);
    while (size > capacity) {
      evictFromLargestTable();
    }
  }

  private void merge(Label label, List<Label> ranges) {
    long from = label.fromMillis();
    long to = label.toMillis();
    for (Iterator<Label> others = ranges.iterator(); others.hasNext(); ) {
      Label other = others.next();
      boolean touches = other.fromMillis() - 1 <= to && from - 1 <= other.toMillis();
      if (touches && other.className().equals(label.className())) {
        from = Math.min(from, other.fromMillis());
        to = Math.max(to, other.toMillis());
        others.remove();
      }
    }
    ranges.add(label.during(from, to));
    if (ranges.size() > MAX_RANGES_PER_KEY) {
      evict(ranges.remove(0));
    }
  }

  /** A flood of flow labels thus displaces its own kind, and not an operator's few host labels. */
  private void evictFromLargestTable() {
    var largest = tables.values().stream().max(Comparator.comparingInt(Map::size)).orElseThrow();
    Iterator<List<Label>> oldest = largest.values().iterator();
    List<Label> ranges = oldest.next();
    oldest.remove();
    size -= ranges.size();
    ranges.forEach(this::evict);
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
      for (Label label :
          table.getValue().getOrDefault(kind.key(packet.switchName(), packet.flow()), List.of())) {
        if (label.fromMillis() > packet.timeMillis() || packet.timeMillis() > label.toMillis()) {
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
      table.values().forEach(ranges -> ranges.removeIf(label -> label.toMillis() < timeMillis));
      table.values().removeIf(List::isEmpty);
    }
    tables.values().removeIf(Map::isEmpty);
    size =
        tables.values().stream()
            .flatMap(table -> table.values().stream())
            .mapToInt(List::size)
            .sum();
  }

  List<Label> labels() {
    return tables.values().stream()
        .flatMap(table -> table.values().stream())
        .flatMap(Collection::stream)
        .toList();
  }

  int size() {
    return size;
  }

  long evicted() {
    return evicted;
  }
}
