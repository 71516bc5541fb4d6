package io.lutra.training;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.data.Dataset.Row;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Scores on whole groups, such as captures, that the model has not seen.
 *
 * @param errorsByGroup the weight of each scored group's rows that were given a wrong class
 */
public record CrossValidation(Confusion pooled, Map<Integer, Double> errorsByGroup) {
  /**
   * @param alwaysTrained groups that every fold trains on, and none scores
   */
  public static CrossValidation of(
      Dataset data, int folds, Set<Integer> alwaysTrained, Function<Dataset, Model> train) {
    Map<Integer, Integer> foldOfGroup = deal(data, folds, alwaysTrained);
    var pooled = new Confusion(Layout.MAX_CLASSES);
    Map<Integer, Double> errors = new TreeMap<>();
    for (int fold = 0; fold < folds; fold++) {
      List<Row> training = new ArrayList<>();
      List<Row> scored = new ArrayList<>();
      for (Row row : data.rows()) {
        (foldOfGroup.getOrDefault(row.group(), -1) == fold ? scored : training).add(row);
      }
      Classifier classifier = train.apply(data.with(training)).classifier(data.columns());
      for (Row row : scored) {
        int given = classifier.classify(row.values());
        pooled.add(row.label(), given, row.weight());
        errors.merge(row.group(), given == row.label() ? 0 : row.weight(), Double::sum);
      }
    }
    return new CrossValidation(pooled, errors);
  }

  /**
   * Deals the groups round, class by class, so that neighbours in the file fall in different folds.
   */
  private static Map<Integer, Integer> deal(Dataset data, int folds, Set<Integer> alwaysTrained) {
    Map<Integer, Integer> highestClass = new TreeMap<>();
    data.rows().forEach(row -> highestClass.merge(row.group(), row.label(), Math::max));
    highestClass.keySet().removeAll(alwaysTrained);
    require(
        folds >= 2 && folds <= highestClass.size(),
        "the folds must number from 2 to the %d captures or distinct rows, not %d",
        highestClass.size(),
        folds);
    Map<Integer, Integer> foldOfGroup = new HashMap<>();
    highestClass.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEachOrdered(group -> foldOfGroup.put(group.getKey(), foldOfGroup.size() % folds));
    return foldOfGroup;
  }
}
