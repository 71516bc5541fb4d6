package io.lutra.cli.models;

import io.lutra.feature.FeatureExtractor;
import io.lutra.input.BadInputException;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.ModelFolder;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One model of a folder, to be run on packets. */
final class ChosenModel {
  record Loaded(Catalogue catalogue, Model model) {
    /** A switch's counters, empty. */
    FeatureExtractor newExtractor() {
      Layout layout = catalogue.layout();
      return new FeatureExtractor(layout.counters(), layout.switchFeatures());
    }
  }

  @Parameters(index = "0", paramLabel = "MODELS", description = ModelCommands.MODELS)
  private Path folder;

  @Option(names = "--model", paramLabel = "NAME", description = "A model other than the default.")
  private @Nullable String name;

  Loaded load() {
    Catalogue catalogue = ModelFolder.read(folder);
    try {
      catalogue.layout().requireSwitchFeatures();
      return new Loaded(catalogue, catalogue.model(Optional.ofNullable(name)));
    } catch (BadInputException e) {
      throw e.in(folder);
    }
  }
}
