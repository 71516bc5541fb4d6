package io.lutra.data;

import static io.lutra.input.BadInputException.require;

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

  public Dataset with(List<Row> otherRows) {
    return new Dataset(columns, classes, otherRows);
  }

  /** A weighted sample of at most {@code count} rows, taken from the largest classes. */
  public Dataset thinned(int count) {
    var sample = new RowSample(count);
    rows.forEach(sample::add);
    return with(sample.rows());
  }

  /** The same rows, with every attack in one class. */
  public Dataset asBinary() {
    List<Row> merged =
        rows.stream()
            .map(row -> new Row(row.values(), Math.min(1, row.label()), row.weight(), row.group()))
            .toList();
    return new Dataset(columns, List.of(classes.get(0), "attack"), merged);
  }

  /** Where each of these features stands in a row. */
  public int[] positions(List<String> features) {
    List<String> missing = features.stream().filter(name -> !columns.contains(name)).toList();
    require(missing.isEmpty(), "the data lacks features that the layout reads: %s", missing);
    return features.stream().mapToInt(columns::indexOf).toArray();
  }

  public void requireTwoClasses() {
    List<String> present =
        rows.stream()
            .filter(row -> row.weight() > 0)
            .map(row -> classes.get(row.label()))
            .distinct()
            .limit(2)
            .toList();
    require(
        present.size() == 2,
        "training needs rows of two classes or more, but the data has %s",
        present.isEmpty() ? "no rows" : "only " + present.get(0));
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
