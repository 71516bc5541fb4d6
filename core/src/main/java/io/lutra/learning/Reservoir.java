package io.lutra.learning;

import static java.util.Comparator.comparingInt;

import io.lutra.labels.Observation;
import io.lutra.packet.Prefix;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The kept rows of one class. Switches share its room equally, and no source passes its cap. */
final class Reservoir {
  /** The row with the lowest priority is the first to go. */
  record Kept(Observation row, boolean heldOut, double priority, long sequence) {}

  private record Share(int rows, String switchName) {}

  private static final Comparator<Kept> ORDER =
      (a, b) ->
          a.priority == b.priority
              ? Long.compare(a.sequence, b.sequence)
              : Double.compare(a.priority, b.priority);

  private final int capacity;
  private final int sourceCapacity;
  private final Map<String, NavigableSet<Kept>> bySwitch = new HashMap<>();
  private final NavigableSet<Share> shares =
      new TreeSet<>(comparingInt(Share::rows).thenComparing(Share::switchName));
  private final Map<Prefix, NavigableSet<Kept>> bySource = new HashMap<>();
  private int size;

  Reservoir(int capacity, double maxSourceShare) {
    this.capacity = capacity;
    this.sourceCapacity = (int) (capacity * maxSourceShare);
  }

  void add(Kept kept) {
    if (wouldGoFirst(kept)) {
      return;
    }
    var ofSwitch = bySwitch.computeIfAbsent(kept.row().switchName(), name -> new TreeSet<>(ORDER));
    var ofSource =
        bySource.computeIfAbsent(kept.row().flow().source(), host -> new TreeSet<>(ORDER));
    ofSwitch.add(kept);
    ofSource.add(kept);
    recount(kept.row().switchName(), ofSwitch.size() - 1, ofSwitch.size());
    if (ofSource.size() > sourceCapacity) {
      remove(ofSource.first());
    } else if (size > capacity) {
      boolean overFairShare = (long) ofSwitch.size() * bySwitch.size() >= 2L * size;
      remove((overFairShare ? ofSwitch : rowsOf(shares.last().switchName())).first());
    }
  }

  /** The fast path, which most rows of a full class take. */
  private boolean wouldGoFirst(Kept kept) {
    NavigableSet<Kept> ofSwitch = bySwitch.get(kept.row().switchName());
    return size == capacity
        && ofSwitch != null
        && (long) ofSwitch.size() * bySwitch.size() >= size
        && ORDER.compare(kept, ofSwitch.first()) < 0;
  }

  private void remove(Kept kept) {
    String switchName = kept.row().switchName();
    NavigableSet<Kept> ofSwitch = rowsOf(switchName);
    ofSwitch.remove(kept);
    recount(switchName, ofSwitch.size() + 1, ofSwitch.size());
    bySource.computeIfPresent(
        kept.row().flow().source(),
        (host, rows) -> rows.remove(kept) && rows.isEmpty() ? null : rows);
  }

  private void recount(String switchName, int before, int after) {
    size += after - before;
    shares.remove(new Share(before, switchName));
    if (after > 0) {
      shares.add(new Share(after, switchName));
    } else {
      bySwitch.remove(switchName);
    }
  }

  private NavigableSet<Kept> rowsOf(String switchName) {
    return Objects.requireNonNull(bySwitch.get(switchName));
  }

  Stream<Kept> rows() {
    return bySwitch.values().stream().flatMap(Collection::stream);
  }

  int size() {
    return size;
  }
}
