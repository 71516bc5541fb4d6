package io.lutra.learning;

import io.lutra.data.Dataset;
import io.lutra.feature.Feature;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.labels.Flow;
import io.lutra.labels.Observation;
import io.lutra.labels.Observations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A sample of a model folder's training rows, with no addresses. A job that starts from the folder
 * starts from this sample too, so that retraining keeps classes which its network has not yet seen.
 */
public final class Rehearsal {
  public static final String FILE = "sample.json";

  /** No switch can have this name. */
  private static final String ORIGIN = "(rehearsal)";

  /** Neighbouring rows are alike, so they are held out together. */
  private static final int BLOCK_ROWS = 64;

  private Rehearsal() {}

  /** Writes nothing, and leaves no stale file, for data that is not a switch's features. */
  public static void write(Path modelFolder, Dataset data) {
    Path file = modelFolder.resolve(FILE);
    try {
      Files.deleteIfExists(file);
      if (data.columns().equals(Feature.COLUMNS)) {
        Files.write(file, Json.bytes(of(data, System.currentTimeMillis())));
      }
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    }
  }

  public static TrainingSample.State read(Path modelFolder) {
    Path file = modelFolder.resolve(FILE);
    return Files.exists(file)
        ? Json.read(file, TrainingSample.State.class)
        : TrainingSample.State.EMPTY;
  }

  static TrainingSample.State of(Dataset data, long nowMillis) {
    var settings = Yaml.parse("{}", LearningSettings.Sample.class);
    int[] counts = new int[data.classes().size()];
    data.rows().forEach(row -> counts[row.label()]++);
    int[] seen = new int[counts.length];
    var random = new SplittableRandom(0);
    List<Observation> training = new ArrayList<>();
    List<Observation> heldOut = new ArrayList<>();
    for (Dataset.Row row : data.rows()) {
      String label = data.classes().get(row.label());
      int position = seen[row.label()]++;
      double chance = Math.min(1, settings.capacity(label) / (double) counts[row.label()]);
      if (random.nextDouble() < chance) {
        // A source of its own keeps each row clear of the cap on one source.
        var flow = new Flow(-1, random.nextLong(), 0, 0, 0, 0, 0);
        boolean held = position / BLOCK_ROWS % TrainingSample.HOLD_OUT_ONE_IN == 1;
        (held ? heldOut : training)
            .add(
                new Observation(
                    ORIGIN,
                    nowMillis,
                    flow,
                    row.values(),
                    (float) (row.weight() / chance),
                    Observation.NO_REPORT,
                    0,
                    0,
                    label));
      }
    }
    return new TrainingSample.State(new Observations(training), new Observations(heldOut));
  }
}
