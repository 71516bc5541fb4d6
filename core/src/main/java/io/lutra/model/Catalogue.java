package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.BadInputException;
import io.lutra.input.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Trained models for some or all of a layout's shapes, the default among them. A switch holds one
 * catalogue in a bank.
 *
 * @param classes names by class id. The first is the benign class, and an id never changes meaning.
 */
public record Catalogue(Layout layout, List<String> classes, List<Entry> entries) {
  public static final String NORMAL = "normal";
  public static final int NORMAL_ID = 0;

  public record Entry(Model model, Scores scores) {}

  public Catalogue(Layout layout, List<String> classes, List<Entry> entries) {
    this.layout = layout;
    this.classes = List.copyOf(classes);
    this.entries = List.copyOf(entries);
    require(
        !classes.isEmpty() && classes.size() <= Layout.MAX_CLASSES,
        "a catalogue has from 1 to %d classes, not %d",
        Layout.MAX_CLASSES,
        classes.size());
    require(Set.copyOf(classes).size() == classes.size(), "two classes share a name");
    require(Set.copyOf(names()).size() == entries.size(), "two models share a name");
    for (Entry entry : entries) {
      Model model = entry.model();
      require(
          layout.shape(model.name()).equals(model.shape()),
          "%s does not fit the layout",
          model.name());
    }
    require(entry(layout.defaultModel()).isPresent(), "the default model is missing");
  }

  public List<String> names() {
    return entries.stream().map(entry -> entry.model().name()).toList();
  }

  public Optional<Entry> entry(String model) {
    return entries.stream().filter(entry -> entry.model().name().equals(model)).findFirst();
  }

  /** The model of this name, or the default one. */
  public Model model(Optional<String> name) {
    String wanted = name.orElse(layout.defaultModel());
    return entry(wanted)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no trained model '" + wanted + "'; " + Suggestions.forName(wanted, names())))
        .model();
  }

  public Entry defaultEntry() {
    return entry(layout.defaultModel()).orElseThrow();
  }
}
