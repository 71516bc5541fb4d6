package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.data.Values;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Rows cut down to some features, with equal rows merged into one that has their total weight. Once
 * packets are quantised, a few thousand such rows stand for hundreds of thousands.
 */
record Examples(List<String> features, int classes, List<Example> rows) {
  /** A class is weighted up to this share of the data, so that a new attack is learnt early. */
  private static final double MIN_CLASS_SHARE = 0.04;

  record Example(int[] values, int label, double weight) {}

  static Examples of(Dataset data, List<String> features) {
    int[] positions = data.positions(features);
    var merger = new Merger();
    for (Dataset.Row row : data.rows()) {
      int[] values = new int[positions.length];
      Arrays.setAll(values, i -> row.values()[positions[i]]);
      merger.add(values, row.label(), row.weight());
    }
    return new Examples(features, data.classes().size(), merger.rows);
  }

  int size() {
    return rows.size();
  }

  /** Whether a feature's values are names, such as ports or text, and not amounts. */
  boolean isUnordered(int feature) {
    String column = features.get(feature);
    return TrafficPriors.isUnordered(column)
        || rows.stream().anyMatch(row -> Values.isText(column, row.values()[feature]));
  }

  double[] classWeights() {
    double[] totals = new double[classes];
    rows.forEach(row -> totals[row.label()] += row.weight());
    return totals;
  }

  Examples with(List<Example> otherRows) {
    return new Examples(features, classes, otherRows);
  }

  Examples mapped(UnaryOperator<int[]> change) {
    var merger = new Merger();
    rows.forEach(row -> merger.add(change.apply(row.values()), row.label(), row.weight()));
    return with(merger.rows);
  }

  Examples coded(List<Quantiser> quantisers) {
    return mapped(
        values -> {
          int[] codes = new int[values.length];
          Arrays.setAll(codes, i -> quantisers.get(i).code(values[i]));
          return codes;
        });
  }

  Examples withRareClassesRaised() {
    double[] weights = classWeights();
    double floor = MIN_CLASS_SHARE * Arrays.stream(weights).sum();
    return reweighted(label -> weights[label] == 0 ? 1 : Math.max(1, floor / weights[label]));
  }

  Examples reweighted(IntToDoubleFunction byClass) {
    return with(
        rows.stream()
            .map(
                row ->
                    new Example(
                        row.values(),
                        row.label(),
                        row.weight() * byClass.applyAsDouble(row.label())))
            .toList());
  }

  Confusion confusion(Model model) {
    Classifier classifier = model.classifier(features);
    var confusion = new Confusion(Layout.MAX_CLASSES);
    rows.forEach(
        row -> confusion.add(row.label(), classifier.classify(row.values()), row.weight()));
    return confusion;
  }

  private static final class Merger {
    private record Key(int[] values, int label) {
      @Override
      public boolean equals(Object other) {
        return other instanceof Key key && label == key.label && Arrays.equals(values, key.values);
      }

      // Arrays.hashCode collides too often on rows of small numbers.
      @Override
      public int hashCode() {
        int hash = label;
        for (int value : values) {
          hash = (hash ^ hash >>> 15) * 0x9E3779B1 + value;
        }
        return hash;
      }
    }

    private final Map<Key, Integer> positions = new HashMap<>();
    private final List<Example> rows = new ArrayList<>();

    void add(int[] values, int label, double weight) {
      if (weight > 0) {
        Integer known = positions.putIfAbsent(new Key(values, label), rows.size());
        if (known == null) {
          rows.add(new Example(values, label, weight));
        } else {
          Example earlier = rows.get(known);
          rows.set(known, new Example(earlier.values(), label, earlier.weight() + weight));
        }
      }
    }
  }
}
