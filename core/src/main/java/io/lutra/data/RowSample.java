package io.lutra.data;

import io.lutra.data.Dataset.Row;
import io.lutra.model.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Keeps a bounded sample of a stream of rows. When it is full, the class with the most rows loses a
 * random half of them and the rest double in weight, so rare classes stay whole.
 */
final class RowSample {
  /** About 110 MB of packet rows. */
  static final int MAX_ROWS = 1_000_000;

  private final int capacity;
  private final SplittableRandom random = new SplittableRandom(0);
  private final int[] oneIn = new int[Layout.MAX_CLASSES];
  private final int[] kept = new int[Layout.MAX_CLASSES];
  private final List<Row> rows = new ArrayList<>();

  RowSample(int capacity) {
    this.capacity = capacity;
    Arrays.fill(oneIn, 1);
  }

  void add(Row row) {
    if (random.nextInt(oneIn[row.label()]) == 0) {
      rows.add(row);
      kept[row.label()]++;
    }
    while (rows.size() > capacity) {
      halveLargestClass();
    }
  }

  List<Row> rows() {
    return rows.stream().map(row -> row.withWeight(row.weight() * oneIn[row.label()])).toList();
  }

  private void halveLargestClass() {
    int largest = 0;
    for (int label = 1; label < kept.length; label++) {
      largest = kept[label] > kept[largest] ? label : largest;
    }
    int halved = largest;
    int before = rows.size();
    rows.removeIf(row -> row.label() == halved && random.nextBoolean());
    kept[halved] -= before - rows.size();
    oneIn[halved] *= 2;
  }
}
