package io.lutra.training;

import io.lutra.training.Examples.Example;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Finds where to cut each feature, by growing decision trees best split first until the features'
 * budgets of cuts are spent. A tree sees cuts that matter only together with another feature, such
 * as a length that is telling only on a SYN. Where order means nothing, a cut sets one value apart
 * from the rest. The trees themselves are thrown away.
 */
final class CutSearch {
  private static final int QUANTILES = 256;

  private static final int MAX_SPLITS = 150;

  /** Splits that explain less than this share of the weight are noise. */
  private static final double MIN_GAIN = 5e-5;

  /** A new cut costs a range, so it must beat the cuts in hand by this factor. */
  private static final double NEW_CUT_BAR = 1.3;

  private record Split(int[] rows, int feature, int cut, double gain, double merit) {}

  private final List<Example> rows;
  private final int classes;
  private final int[] budgets;
  private final boolean[] unordered;
  private final int[][] candidates;
  private final int[][] bins;
  private final BitSet[] chosen;
  private final double[] gains;
  private final double minGain;

  /**
   * @param budgets the most cuts for each feature
   */
  CutSearch(Examples examples, int[] budgets) {
    this.budgets = budgets;
    rows = examples.rows();
    classes = examples.classes();
    minGain = MIN_GAIN * Arrays.stream(examples.classWeights()).sum();
    unordered = new boolean[budgets.length];
    gains = new double[budgets.length];
    candidates = new int[budgets.length][];
    bins = new int[budgets.length][];
    chosen = new BitSet[budgets.length];
    for (int i = 0; i < budgets.length; i++) {
      int feature = i;
      int[] values = rows.stream().mapToInt(row -> row.values()[feature]).toArray();
      unordered[i] = examples.isUnordered(i);
      candidates[i] = candidatesOf(values, unordered[i]);
      bins[i] = Arrays.stream(values).map(value -> binOf(candidates[feature], value)).toArray();
      chosen[i] = new BitSet();
    }
  }

  /** Grows one tree on these features, free to reuse the cuts of earlier trees. */
  void grow(int[] features) {
    var queue = new PriorityQueue<>(Comparator.comparingDouble(Split::gain).reversed());
    bestSplit(IntStream.range(0, rows.size()).toArray(), features).ifPresent(queue::add);
    for (int splits = 0; splits < MAX_SPLITS && !queue.isEmpty(); ) {
      Engine.stopIfInterrupted();
      Split split = queue.remove();
      if (!chosen[split.feature()].get(split.cut()) && !mayCut(split.feature())) {
        bestSplit(split.rows(), features).ifPresent(queue::add);
        continue;
      }
      splits++;
      chosen[split.feature()].set(split.cut());
      gains[split.feature()] += split.gain();
      int[] bin = bins[split.feature()];
      boolean single = unordered[split.feature()];
      for (boolean first : new boolean[] {true, false}) {
        int[] side =
            Arrays.stream(split.rows())
                .filter(row -> (single ? bin[row] == split.cut() : bin[row] < split.cut()) == first)
                .toArray();
        bestSplit(side, features).ifPresent(queue::add);
      }
    }
  }

  /** The values that a feature is cut below, or that are set apart. */
  int[] cuts(int feature) {
    return chosen[feature].stream().map(cut -> candidates[feature][cut]).toArray();
  }

  /** The entropy that splits on this feature have removed. */
  double gain(int feature) {
    return gains[feature];
  }

  private boolean mayCut(int feature) {
    return chosen[feature].cardinality() < budgets[feature];
  }

  private Optional<Split> bestSplit(int[] leaf, int[] features) {
    double[] totals = new double[classes];
    Arrays.stream(leaf).mapToObj(rows::get).forEach(row -> totals[row.label()] += row.weight());
    if (entropy(totals) < minGain) {
      return Optional.empty();
    }
    return Arrays.stream(features)
        .mapToObj(feature -> bestSplit(leaf, feature, totals))
        .filter(split -> split.gain() >= minGain)
        .max(Comparator.comparingDouble(Split::merit));
  }

  private Split bestSplit(int[] leaf, int feature, double[] totals) {
    double[] histogram = new double[candidates[feature].length * classes];
    var filled = new BitSet();
    for (int row : leaf) {
      Example example = rows.get(row);
      histogram[bins[feature][row] * classes + example.label()] += example.weight();
      filled.set(bins[feature][row]);
    }
    return unordered[feature]
        ? bestValue(leaf, feature, totals, histogram, filled)
        : bestThreshold(leaf, feature, totals, histogram, filled);
  }

  private Split bestValue(
      int[] leaf, int feature, double[] totals, double[] histogram, BitSet filled) {
    double before = entropy(totals);
    var best = new Split(leaf, feature, 0, 0, 0);
    for (int bin :
        filled.stream().filter(bin -> chosen[feature].get(bin) || mayCut(feature)).toArray()) {
      double[] own = Arrays.copyOfRange(histogram, bin * classes, (bin + 1) * classes);
      double[] rest = new double[classes];
      Arrays.setAll(rest, label -> totals[label] - own[label]);
      best = better(best, bin, before - entropy(own) - entropy(rest));
    }
    return best;
  }

  private Split better(Split best, int cut, double gain) {
    double merit = chosen[best.feature()].get(cut) ? gain * NEW_CUT_BAR : gain;
    return merit > best.merit() ? new Split(best.rows(), best.feature(), cut, gain, merit) : best;
  }

  private Split bestThreshold(
      int[] leaf, int feature, double[] totals, double[] histogram, BitSet filled) {
    double[] below = new double[classes];
    double[] above = totals.clone();
    double before = entropy(totals);
    boolean mayCut = mayCut(feature);
    var best = new Split(leaf, feature, 0, 0, 0);
    int bin = filled.nextSetBit(0);
    for (int next = filled.nextSetBit(bin + 1);
        next >= 0;
        bin = next, next = filled.nextSetBit(bin + 1)) {
      for (int label = 0; label < classes; label++) {
        below[label] += histogram[bin * classes + label];
        above[label] -= histogram[bin * classes + label];
      }
      int inHand = chosen[feature].previousSetBit(next);
      if (inHand > bin || mayCut) {
        int cut = inHand > bin ? inHand : (bin + next + 1) / 2;
        best = better(best, cut, before - entropy(below) - entropy(above));
      }
    }
    return best;
  }

  /** The entropy of the classes, times their weight. */
  static double entropy(double[] weights) {
    double total = 0;
    double sum = 0;
    for (double weight : weights) {
      if (weight > 0) {
        total += weight;
        sum += weight * Math.log(weight);
      }
    }
    return total == 0 ? 0 : total * Math.log(total) - sum;
  }

  private static int[] candidatesOf(int[] values, boolean unordered) {
    int[] sorted = Arrays.stream(values).sorted().toArray();
    int[] distinct =
        IntStream.range(0, sorted.length)
            .filter(i -> i == 0 || sorted[i] > sorted[i - 1])
            .map(i -> sorted[i])
            .toArray();
    if (unordered || distinct.length <= 2 * QUANTILES) {
      return distinct;
    }
    // Each quantile and the value after it, so that a very common value can stand alone.
    return IntStream.range(0, QUANTILES)
        .map(i -> binOf(distinct, sorted[(int) ((long) i * sorted.length / QUANTILES)]))
        .flatMap(at -> IntStream.of(at, Math.min(at + 1, distinct.length - 1)))
        .sorted()
        .distinct()
        .map(at -> distinct[at])
        .toArray();
  }

  private static int binOf(int[] starts, int value) {
    int found = Arrays.binarySearch(starts, value);
    return found >= 0 ? found : -found - 2;
  }
}
