package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.input.BadInputException;
import io.lutra.input.Suggestions;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** All that fixes the P4 program. Loading another layout wipes a switch; retraining does not. */
public record Layout(CounterSettings counters, String defaultModel, List<Shape> models) {
  public static final int CLASS_BITS = 4;
  public static final int MAX_CLASSES = 1 << CLASS_BITS;

  /** A model id has four bits, and 0 means uninspected. */
  public static final int MAX_MODELS = 15;

  public Layout(CounterSettings counters, String defaultModel, List<Shape> models) {
    require(models != null && !models.isEmpty(), "a layout needs a model");
    require(models.size() <= MAX_MODELS, "a layout holds at most %d models", MAX_MODELS);
    this.counters = Objects.requireNonNullElse(counters, CounterSettings.DEFAULT);
    this.models = List.copyOf(models);
    this.defaultModel = Objects.requireNonNullElse(defaultModel, models.get(0).name());
    require(Set.copyOf(names()).size() == models.size(), "two models share a name: %s", names());
    idOf(this.defaultModel);
  }

  /** Names become P4 identifiers and metric labels. */
  static String checkModelName(String name) {
    require(
        name != null && name.matches("[a-z][a-z0-9_]{0,23}"),
        "model name '%s' must be up to 24 of a-z, 0-9 and _, starting with a letter",
        name);
    return name;
  }

  public List<String> names() {
    return models.stream().map(Shape::name).toList();
  }

  /** The id that the switch's selector, counters and reports use, from 1. */
  public int idOf(String model) {
    int index = names().indexOf(model);
    if (index < 0) {
      throw new BadInputException(
          "the layout has no model '" + model + "'; " + Suggestions.forName(model, names()));
    }
    return index + 1;
  }

  public Shape shape(String model) {
    return models.get(idOf(model) - 1);
  }

  public Layout withOnlyDefault() {
    return new Layout(counters, defaultModel, List.of(shape(defaultModel)));
  }

  /** Every column that some model reads. */
  public List<String> columns() {
    return models.stream()
        .flatMap(shape -> shape.inputs().stream())
        .map(Input::feature)
        .distinct()
        .toList();
  }

  public Set<Feature> switchFeatures() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    columns().forEach(column -> Feature.named(column).ifPresent(features::add));
    return features;
  }

  /** Refuses a layout that reads columns, such as a flow table's, that no switch has. */
  public void requireSwitchFeatures() {
    List<String> foreign = columns().stream().filter(c -> Feature.named(c).isEmpty()).toList();
    require(
        foreign.isEmpty(),
        "a switch cannot compute these features: %s",
        String.join(", ", foreign));
  }
}
