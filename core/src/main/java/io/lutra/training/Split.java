package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.data.Dataset.Row;
import io.lutra.model.Catalogue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Rows to train on and rows to score on.
 *
 * @param heldOut the training rows themselves, where there are too few to hold any out
 */
public record Split(Dataset training, Dataset heldOut) {
  private static final int MIN_HELD_OUT_ROWS = 20;

  /** With fewer groups, the one that is held out may be the only example of its kind of attack. */
  private static final int MIN_GROUPS = 200;

  /** Holds out whole groups where there are many, and otherwise single rows. */
  public static Split of(Dataset data, double share, long seed) {
    boolean byGroup =
        data.rows().stream().mapToInt(Row::group).distinct().limit(MIN_GROUPS).count()
            == MIN_GROUPS;
    var random = new SplittableRandom(seed);
    Map<Integer, Boolean> heldGroups = new HashMap<>();
    boolean[] seen = new boolean[data.classes().size()];
    // A class's first group always trains, so that no class is held out whole.
    for (Row row : data.rows()) {
      if (!seen[row.label()]) {
        seen[row.label()] = true;
        heldGroups.put(row.group(), false);
      }
    }
    boolean[] trained = new boolean[seen.length];
    List<Row> training = new ArrayList<>();
    List<Row> heldOut = new ArrayList<>();
    for (Row row : data.rows()) {
      boolean held =
          byGroup
              ? heldGroups.computeIfAbsent(row.group(), group -> random.nextDouble() < share)
              : trained[row.label()] && random.nextDouble() < share;
      trained[row.label()] |= !held;
      (held ? heldOut : training).add(row);
    }
    // With no normal row to score on, any model would seem to raise no false alarms.
    boolean anyNormal = heldOut.stream().anyMatch(row -> row.label() == Catalogue.NORMAL_ID);
    return heldOut.size() < MIN_HELD_OUT_ROWS || !anyNormal
        ? new Split(data, data)
        : new Split(data.with(training), data.with(heldOut));
  }

  int stepsAnEpoch(int mostRows, int batchRows) {
    return (Math.min(mostRows, training.rows().size()) + batchRows - 1) / batchRows;
  }

  public boolean holdsRowsOut() {
    return !heldOut.equals(training);
  }
}
