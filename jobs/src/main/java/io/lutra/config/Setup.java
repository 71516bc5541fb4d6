package io.lutra.config;

import static io.lutra.input.BadInputException.require;

import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Suggestions;
import io.lutra.learning.Rehearsal;
import io.lutra.learning.TrainingSample;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.client.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The configuration with the files that it names, checked as a whole before the job starts. */
public record Setup(
    JobConfig config, Layout layout, Optional<Catalogue> initial, TrainingSample.State rehearsal) {

  public static Setup read(Path configFile) {
    return of(ConfigFile.read(configFile), configFile);
  }

  /** A fault names the file that the configuration was read from. */
  public static Setup of(JobConfig config, Path configFile) {
    try {
      return of(config);
    } catch (BadInputException e) {
      throw e.in(configFile);
    }
  }

  public static Setup of(JobConfig config) {
    Optional<Path> folder = config.models().initial().map(Path::of);
    Optional<Catalogue> initial = folder.map(ModelFolder::read);
    Layout layout =
        config
            .models()
            .layout()
            .map(Path::of)
            .map(ModelFolder::readLayout)
            .or(() -> initial.map(Catalogue::layout))
            .orElse(Layouts.DEFAULT);
    layout.requireSwitchFeatures();
    require(
        initial.map(Catalogue::layout).orElse(layout).equals(layout),
        "models.initial was trained for another layout than models.layout");
    config
        .learning()
        .models()
        .forEach(name -> requireKnown("learning.models", name, layout.names()));
    List<String> costKeys = new ArrayList<>(layout.names());
    costKeys.add(SwitchSpec.UNINSPECTED);
    for (SwitchSpec spec : config.switches()) {
      Channels.credentials(spec);
      spec.costs()
          .keySet()
          .forEach(name -> requireKnown("the costs of " + spec.name(), name, costKeys));
    }
    return new Setup(
        config, layout, initial, folder.map(Rehearsal::read).orElse(TrainingSample.State.EMPTY));
  }

  private static void requireKnown(String place, String model, List<String> known) {
    require(
        known.contains(model),
        "%s: the layout has no model '%s'; %s",
        place,
        model,
        Suggestions.forName(model, known));
  }
}
