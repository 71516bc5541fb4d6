package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.model.Input;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The LUT paper's feature selection. */
final class Anova {
  private Anova() {}

  /** The columns by falling F-value, each scaled to eight bits as the model would see it. */
  static List<String> ranked(Dataset data, List<String> columns, Scaling scaling) {
    Map<String, Double> values =
        columns.stream()
            .collect(
                Collectors.toMap(
                    column -> column, column -> fValue(scaled(data, column, scaling))));
    return columns.stream()
        .sorted(Comparator.comparingDouble(column -> -values.getOrDefault(column, 0.0)))
        .toList();
  }

  /** The variance between the classes' means of the first feature, over that within the classes. */
  static double fValue(Examples examples) {
    double[] weights = examples.classWeights();
    double[] means = new double[weights.length];
    examples
        .rows()
        .forEach(
            row -> means[row.label()] += row.values()[0] * row.weight() / weights[row.label()]);
    double total = 0;
    double mean = 0;
    int classes = 0;
    for (int label = 0; label < weights.length; label++) {
      total += weights[label];
      mean += weights[label] * means[label];
      classes += weights[label] > 0 ? 1 : 0;
    }
    double between = 0;
    for (int label = 0; label < weights.length; label++) {
      between += weights[label] * Math.pow(means[label] - mean / total, 2);
    }
    double within =
        examples.rows().stream()
            .mapToDouble(row -> row.weight() * Math.pow(row.values()[0] - means[row.label()], 2))
            .sum();
    // Rounding error must not make a constant column look perfect.
    return between < 1e-12 * total
        ? 0
        : between / (classes - 1) / (within / Math.max(1, total - classes));
  }

  private static Examples scaled(Dataset data, String column, Scaling scaling) {
    Examples examples = Examples.of(data, List.of(column));
    return examples.coded(Binning.scaled(List.of(new Input(column, 8, 256)), examples, scaling));
  }
}
