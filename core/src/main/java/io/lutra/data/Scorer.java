package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Scores one model on a stream of rows whose classes are matched to the model's by name. */
public final class Scorer implements Consumer<Dataset.Row> {
  private final List<String> classes;
  private final int[] idOfLabel;
  private final Classifier classifier;
  private final Confusion confusion;

  public Scorer(Catalogue catalogue, Model model, LabelledData data) {
    List<String> attacks = data.classes().subList(1, data.classes().size());
    require(
        attacks.isEmpty() || attacks.stream().anyMatch(catalogue.classes()::contains),
        "the data's attack classes are %s, and the models know only %s",
        attacks,
        catalogue.classes());
    classes = Stream.concat(catalogue.classes().stream(), attacks.stream()).distinct().toList();
    idOfLabel = data.classes().stream().mapToInt(classes::indexOf).toArray();
    classifier = model.classifier(data.columns());
    confusion = new Confusion(Math.max(Layout.MAX_CLASSES, classes.size()));
  }

  @Override
  public void accept(Dataset.Row row) {
    confusion.add(idOfLabel[row.label()], classifier.classify(row.values()), row.weight());
  }

  /** The catalogue's classes, then any that only the data has. */
  public List<String> classes() {
    return classes;
  }

  public Confusion confusion() {
    return confusion;
  }
}
