package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.data.LabelledData;
import io.lutra.feature.CounterSettings;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.ModelFolder;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.TrainingSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands that train have in common. */
final class TrainingOptions {
  /** What the options name, read and checked. */
  record Loaded(
      LabelledData source, Dataset data, Optional<Layout> layout, TrainingSettings settings) {}

  @Parameters(paramLabel = "DATA", arity = "1..*", description = DataOptions.DATA)
  List<Path> files;

  @Option(names = "--seed", description = "The same seed gives the same tables.")
  long seed = 1;

  @Option(
      names = "--layout",
      paramLabel = "FILE",
      description = "A layout file, or a model folder whose layout to keep.")
  @Nullable Path layoutFile;

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "YAML with the keys of the job's training settings.")
  private @Nullable Path settingsFile;

  @Option(
      names = "--max-false-alarm-rate",
      paramLabel = "SHARE",
      description = "Set each model's threshold to stay within this.")
  double maxFalseAlarmRate = 0.01;

  @Mixin private DataOptions dataOptions;

  Loaded load(PrintWriter err) {
    require(
        maxFalseAlarmRate >= 0 && maxFalseAlarmRate <= 1,
        "--max-false-alarm-rate must be from 0 to 1, not %s",
        maxFalseAlarmRate);
    TrainingSettings settings =
        settingsFile == null
            ? TrainingSettings.DEFAULT
            : Yaml.read(settingsFile, TrainingSettings.class);
    Optional<Layout> layout = Optional.ofNullable(layoutFile).map(ModelFolder::readLayout);
    LabelledData source =
        dataOptions.read(files, layout.map(Layout::columns).orElse(List.of()), err);
    var loader = new Thread(NeuralTrainer::warmUp, "load-nd4j");
    loader.setDaemon(true);
    loader.start();
    Dataset data = source.dataset(layout.map(Layout::counters).orElse(CounterSettings.DEFAULT));
    require(
        data.rows().stream().anyMatch(row -> row.label() == Catalogue.NORMAL_ID),
        "%s: no row is normal, and the classes are %s; add benign data, or name its class with --normal-class",
        files.get(0),
        data.classes().subList(1, data.classes().size()));
    data.requireTwoClasses();
    return new Loaded(source, data, layout, settings);
  }
}
