package io.lutra.learning;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.lutra.data.Dataset;
import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The sample made ready for one retrain.
 *
 * @param obstacle why it cannot be trained on, if so
 * @param disputedHosts how many hosts' attack labels were left out
 */
record Lesson(Dataset training, Dataset heldOut, Optional<String> obstacle, int disputedHosts) {
  /** A class needs this share of its fewest training rows held out, to be gated. */
  private static final double MIN_HELD_OUT_SHARE = 0.1;

  /** Keeps the ids of {@code liveClasses}, and adds each other class that has enough rows. */
  static Lesson of(TrainingSample.State sample, List<String> liveClasses, int minRows) {
    var disputes =
        new Disputes(
            Stream.concat(sample.training().rows().stream(), sample.heldOut().rows().stream())
                .toList());
    List<Observation> training = disputes.undisputed(sample.training().rows());
    List<Observation> heldOut = disputes.undisputed(sample.heldOut().rows());
    Map<String, Long> heldOutRows = rowsByClass(heldOut);
    List<String> ready =
        rowsByClass(training).entrySet().stream()
            .filter(rows -> rows.getValue() >= minRows)
            .map(Map.Entry::getKey)
            .filter(name -> heldOutRows.getOrDefault(name, 0L) >= minRows * MIN_HELD_OUT_SHARE)
            .toList();

    List<String> classes =
        new ArrayList<>(liveClasses.isEmpty() ? List.of(Catalogue.NORMAL) : liveClasses);
    List<String> lacking = classes.stream().filter(name -> !ready.contains(name)).toList();
    ready.stream()
        .filter(name -> !classes.contains(name))
        .limit(Layout.MAX_CLASSES - classes.size())
        .toList()
        .forEach(classes::add);

    Optional<String> obstacle = Optional.empty();
    if (!lacking.isEmpty()) {
      obstacle = Optional.of("too few labelled rows of " + String.join(", ", lacking));
    } else if (classes.size() == 1) {
      obstacle = Optional.of("only one class has enough labelled rows");
    }
    return new Lesson(
        dataset(training, classes), dataset(heldOut, classes), obstacle, disputes.hosts());
  }

  private static Map<String, Long> rowsByClass(List<Observation> rows) {
    return rows.stream().collect(groupingBy(Observation::label, TreeMap::new, counting()));
  }

  private static Dataset dataset(List<Observation> rows, List<String> classes) {
    return new Dataset(
        Feature.COLUMNS,
        List.copyOf(classes),
        rows.stream()
            .filter(row -> classes.contains(row.label()))
            .map(
                row ->
                    new Dataset.Row(
                        row.features(),
                        classes.indexOf(row.label()),
                        row.weight(),
                        row.flow().hashCode() & 0xFF))
            .toList());
  }
}
