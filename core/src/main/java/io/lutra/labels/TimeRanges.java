package io.lutra.labels;

import static com.google.common.math.LongMath.saturatedAdd;
import static com.google.common.math.LongMath.saturatedSubtract;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Labels that differ only in class and time, in order of their start. */
final class TimeRanges {
  private final List<Label> labels = new ArrayList<>(1);

  /** No label is longer, so none that starts earlier than this before a time can cover it. */
  private long longestMillis;

  /** Joins the label with those of its class that it touches. */
  void add(Label label) {
    long from = label.fromMillis();
    long to = label.toMillis();
    List<Label> touching = near(saturatedSubtract(from, 1), saturatedAdd(to, 1));
    for (Iterator<Label> others = touching.iterator(); others.hasNext(); ) {
      Label other = others.next();
      if (label.fromMillis() - 1 <= other.toMillis()
          && other.className().equals(label.className())) {
        from = Math.min(from, other.fromMillis());
        to = Math.max(to, other.toMillis());
        others.remove();
      }
    }
    labels.add(countStartingBy(from), label.during(from, to));
    longestMillis = Math.max(longestMillis, saturatedSubtract(to, from));
  }

  /** A view of the labels that start by {@code to}, less some that end before {@code from}. */
  List<Label> near(long from, long to) {
    long tooEarly = saturatedSubtract(saturatedSubtract(from, longestMillis), 1);
    return labels.subList(countStartingBy(tooEarly), countStartingBy(to));
  }

  private int countStartingBy(long timeMillis) {
    int low = 0;
    int high = labels.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (labels.get(middle).fromMillis() <= timeMillis) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  Label removeEarliest() {
    return labels.remove(0);
  }

  void dropEndedBefore(long timeMillis) {
    labels.removeIf(label -> label.toMillis() < timeMillis);
  }

  List<Label> all() {
    return labels;
  }

  int size() {
    return labels.size();
  }
}
