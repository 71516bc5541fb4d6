package io.lutra.cli.models;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Model;
import io.lutra.model.Scores;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** One model's results, as the commands print them. */
record ModelScores(
    String name,
    @JsonProperty("default") boolean isDefault,
    @JsonUnwrapped Scores scores,
    int tableEntries,
    List<Confusion.ClassScores> classes) {

  static final String TITLES = "accuracy  balanced  macro-F1  false alarms";

  static ModelScores of(
      Catalogue catalogue, Model model, Confusion confusion, List<String> classes) {
    boolean isDefault = model.name().equals(catalogue.layout().defaultModel());
    return new ModelScores(
        model.name(),
        isDefault,
        confusion.scores(),
        model.tableEntries(),
        confusion.byClass(classes));
  }

  /** The figures that go under {@link #TITLES}. */
  static String cells(Scores scores) {
    return String.format(
        Locale.ROOT,
        "%8.4f  %8.4f  %8.4f  %11.3f%%",
        scores.accuracy(),
        scores.balancedAccuracy(),
        scores.macroF1(),
        100 * scores.falseAlarmRate());
  }

  /** A line for each model, and then the default model's classes. */
  static void print(List<ModelScores> models, PrintWriter out) {
    out.printf("%-24s  %s  %8s%n", "model", TITLES, "entries");
    for (ModelScores model : models) {
      out.printf(
          Locale.ROOT,
          "%-24s  %s  %8d%n",
          model.name + (model.isDefault ? " (default)" : ""),
          cells(model.scores),
          model.tableEntries);
    }
    models.stream()
        .filter(ModelScores::isDefault)
        .forEach(model -> printClasses(model.classes, out));
  }

  static void printClasses(List<Confusion.ClassScores> classes, PrintWriter out) {
    out.printf("%n%-24s  %8s  %9s  %6s  %6s%n", "class", "rows", "precision", "recall", "F1");
    for (Confusion.ClassScores one : classes) {
      out.printf(
          Locale.ROOT,
          "%-24s  %8d  %9.4f  %6.4f  %6.4f%n",
          one.name(),
          one.rows(),
          one.precision(),
          one.recall(),
          one.f1());
    }
  }
}
