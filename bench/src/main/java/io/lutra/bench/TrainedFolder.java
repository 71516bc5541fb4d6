package io.lutra.bench;

import io.lutra.data.Dataset;
import io.lutra.fleet.Policy;
import io.lutra.learning.Rehearsal;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.TrainingSettings;
import java.nio.file.Path;
import java.util.Optional;

/** A model folder for a job to start from. */
final class TrainedFolder {
  private TrainedFolder() {}

  /** Trains the default cascade alone. */
  static Catalogue write(Path folder, Dataset data) {
    Layout layout = Layouts.DEFAULT;
    Catalogue trained =
        new NeuralTrainer(TrainingSettings.DEFAULT)
            .train(
                data,
                layout.withOnlyDefault(),
                Optional.empty(),
                Policy.DEFAULT.maxFalseAlarmRate() / 2,
                1);
    var catalogue = new Catalogue(layout, trained.classes(), trained.entries());
    ModelFolder.write(folder, catalogue);
    Rehearsal.write(folder, data);
    return catalogue;
  }
}
