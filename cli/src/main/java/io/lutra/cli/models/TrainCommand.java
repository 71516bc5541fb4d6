package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.learning.Rehearsal;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.ModelFolder;
import io.lutra.report.LearningCurves;
import io.lutra.report.TrainingReport;
import io.lutra.training.LayoutSearch;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.Split;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "train", description = "Train models and distil them into tables.")
final class TrainCommand implements Runnable {
  /** Layouts differ by little, so they are compared on more rows than a model is scored on. */
  private static final double SEARCH_HOLD_OUT = 0.25;

  enum Models {
    DEFAULT,
    ALL
  }

  record Summary(List<ModelScores> models, boolean heldOut, String report) {}

  @Spec private CommandSpec spec;
  @Mixin private TrainingOptions options;

  @Option(
      names = "--out",
      paramLabel = "MODELS",
      required = true,
      description = "The folder to write.")
  private Path folder;

  @Option(
      names = "--models",
      paramLabel = "default|all",
      description = "The default model, or all of the layout's and both papers'.")
  private Models models = Models.DEFAULT;

  @Option(
      names = "--search-layout",
      description = "Try several choices and pairings of features, and keep the best.")
  private boolean searchLayout;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    require(
        !searchLayout || options.layoutFile == null, "give --layout or --search-layout, not both");
    require(!Files.isRegularFile(folder), "%s: is a file, and --out names a folder", folder);
    PrintWriter err = spec.commandLine().getErr();
    TrainingOptions.Loaded loaded = options.load(err);
    createFolder();
    Dataset data = loaded.data();
    err.println(
        "Training on " + data.rows().size() + " rows of " + String.join(", ", data.classes()));
    Split split = Split.of(data, loaded.settings().holdOut(), options.seed);
    Layout layout =
        loaded
            .layout()
            .orElseGet(
                () ->
                    searchLayout
                        ? search(split.training(), new NeuralTrainer(loaded.settings()))
                        : LayoutSearch.usualFor(split.training()));

    var curves = new LearningCurves();
    Catalogue catalogue =
        train(new NeuralTrainer(loaded.settings(), new ProgressLines(err, curves)), split, layout);
    ModelFolder.write(folder, catalogue);
    Rehearsal.write(folder, data);
    String source = options.files.stream().map(Path::toString).collect(Collectors.joining(", "));
    TrainingReport.write(folder.resolve(TrainingReport.FILE), source, catalogue, split, curves);
    for (Catalogue.Entry entry : catalogue.entries()) {
      if (entry.scores().falseAlarmRate() > options.maxFalseAlarmRate) {
        err.println(
            entry.model().name()
                + " is over the false-alarm limit on held-out rows; more normal data may help");
      }
    }
    print(catalogue, split);
  }

  private Catalogue train(NeuralTrainer trainer, Split split, Layout layout) {
    if (models == Models.ALL) {
      Catalogue own =
          trainer.train(split, layout, Optional.empty(), options.maxFalseAlarmRate, options.seed);
      return trainer.withPaperModels(own, split, options.maxFalseAlarmRate, options.seed);
    }
    return new Catalogue(
        layout, split.training().classes(), List.of(trainDefault(trainer, split, layout)));
  }

  private Catalogue.Entry trainDefault(NeuralTrainer trainer, Split split, Layout layout) {
    return trainer
        .train(
            split,
            layout.withOnlyDefault(),
            Optional.empty(),
            options.maxFalseAlarmRate,
            options.seed)
        .defaultEntry();
  }

  private Layout search(Dataset data, NeuralTrainer trainer) {
    Split split = Split.of(data, SEARCH_HOLD_OUT, options.seed);
    return LayoutSearch.bestFor(
        split.training(),
        layout -> {
          Catalogue.Entry trial = trainDefault(trainer, split, layout);
          spec.commandLine()
              .getErr()
              .printf(
                  Locale.ROOT,
                  "macro-F1 %.4f in %d entries with %s%n",
                  trial.scores().macroF1(),
                  trial.model().tableEntries(),
                  trial.model().shape().features());
          return trial;
        });
  }

  /** A folder that cannot be made should fail before the training, not after it. */
  private void createFolder() {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw BadInputException.unusable(folder, e);
    }
  }

  private void print(Catalogue catalogue, Split split) {
    List<ModelScores> scores =
        catalogue.entries().stream()
            .map(
                entry ->
                    ModelScores.of(
                        catalogue,
                        entry.model(),
                        split.heldOut().confusion(entry.model()),
                        catalogue.classes()))
            .toList();
    String report = folder.resolve(TrainingReport.FILE).toString();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(new Summary(scores, split.holdsRowsOut(), report)));
      return;
    }
    ModelScores.print(scores, out);
    out.printf(
        "%nScored on %s. The report is %s%n",
        split.holdsRowsOut() ? "held-out rows of the same data" : "the training rows", report);
  }
}
