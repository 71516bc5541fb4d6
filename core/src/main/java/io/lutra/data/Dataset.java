package io.lutra.data;

import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import java.util.List;

/**
 * Labelled rows.
 *
 * @param classes names by class id, the benign class first
 */
public record Dataset(List<String> columns, List<String> classes, List<Row> rows) {
  /**
   * One labelled example.
   *
   * @param values in the order of the columns
   * @param weight how many packets the row stands for
   * @param group rows of one group, such as a capture, are alike and stay on one side of a split
   */
  public record Row(int[] values, int label, double weight, int group) {
    public Row withWeight(double newWeight) {
      return new Row(values, label, newWeight, group);
    }
  }

  /** Scores a model whose class ids mean the same as this data's. */
  public Confusion confusion(Model model) {
    Classifier classifier = model.classifier(columns);
    var confusion = new Confusion(Math.max(Layout.MAX_CLASSES, classes.size()));
    for (Row row : rows) {
      confusion.add(row.label(), classifier.classify(row.values()), row.weight());
    }
    return confusion;
  }
}
