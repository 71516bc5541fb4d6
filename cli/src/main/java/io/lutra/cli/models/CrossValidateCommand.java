package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.Scores;
import io.lutra.training.CrossValidation;
import io.lutra.training.LayoutSearch;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.Progress;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "cross-validate",
    description = "Score the default model on whole captures that are held out in turn.")
final class CrossValidateCommand implements Runnable {
  record Errors(String capture, long wrong) {}

  record Result(
      @JsonUnwrapped Scores scores, List<Confusion.ClassScores> classes, List<Errors> captures) {}

  @Spec private CommandSpec spec;
  @Mixin private TrainingOptions options;

  @Option(names = "--folds", description = "How many times to train.")
  private int folds = 4;

  @Option(
      names = "--always-train",
      paramLabel = "NAME",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "File names of captures never to hold out, such as the only one of an attack.")
  private List<String> alwaysTrained = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    TrainingOptions.Loaded loaded = options.load(err);
    List<String> names =
        loaded.source() instanceof Manifest manifest
            ? manifest.captures().stream()
                .map(capture -> String.valueOf(capture.file().getFileName()))
                .toList()
            : List.of();
    for (String name : alwaysTrained) {
      require(
          names.contains(name),
          "--always-train: no capture '%s'; %s",
          name,
          Suggestions.forName(name, names));
    }
    Set<Integer> kept =
        IntStream.range(0, names.size())
            .filter(i -> alwaysTrained.contains(names.get(i)))
            .boxed()
            .collect(Collectors.toSet());
    var trainer = new NeuralTrainer(loaded.settings(), new ProgressLines(err, Progress.SILENT));
    var validation =
        CrossValidation.of(
            loaded.data(), folds, kept, part -> train(trainer, part, loaded.layout()));
    List<Errors> errors =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new Errors(
                        names.get(i), Math.round(validation.errorsByGroup().getOrDefault(i, 0.0))))
            .filter(capture -> capture.wrong() > 0)
            .sorted(Comparator.comparingLong(Errors::wrong).reversed())
            .toList();
    print(
        new Result(
            validation.pooled().scores(),
            validation.pooled().byClass(loaded.data().classes()),
            errors));
  }

  private Model train(NeuralTrainer trainer, Dataset part, Optional<Layout> given) {
    Layout layout = given.orElseGet(() -> LayoutSearch.usualFor(part)).withOnlyDefault();
    return trainer
        .train(part, layout, Optional.empty(), options.maxFalseAlarmRate, options.seed)
        .defaultEntry()
        .model();
  }

  private void print(Result result) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(result));
      return;
    }
    out.println(ModelScores.TITLES);
    out.println(ModelScores.cells(result.scores()));
    ModelScores.printClasses(result.classes(), out);
    out.println();
    result
        .captures()
        .forEach(one -> out.printf(Locale.ROOT, "%8d wrong in %s%n", one.wrong(), one.capture()));
  }
}
