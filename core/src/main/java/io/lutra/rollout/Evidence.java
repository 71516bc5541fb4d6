package io.lutra.rollout;

import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Scores;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How a model on trial and the one before it do on the very same labelled packets. */
final class Evidence {
  /** Fewer mistakes than this are chance, whatever share of the rows they are. */
  private static final int MIN_MISTAKES = 10;

  private final Side trial;
  private final Side previous;
  private final int defaultModelId;
  private int rows;

  private static final class Side {
    final Catalogue catalogue;
    final Classifier classifier;
    // One more class stands for every label that the catalogue has no id for.
    final Confusion confusion = new Confusion(Layout.MAX_CLASSES + 1);
    int mistakes;
    int falseAlarms;

    Side(Catalogue catalogue) {
      this.catalogue = catalogue;
      this.classifier = catalogue.defaultEntry().model().classifier(Feature.COLUMNS);
    }

    void add(Observation row, int verdict) {
      int truth = catalogue.classes().indexOf(row.label());
      confusion.add(truth < 0 ? Layout.MAX_CLASSES : truth, verdict, row.weight());
      mistakes += truth == verdict ? 0 : 1;
      falseAlarms += truth == Catalogue.NORMAL_ID && verdict != truth ? 1 : 0;
    }
  }

  Evidence(Catalogue onTrial, Catalogue before) {
    trial = new Side(onTrial);
    previous = new Side(before);
    defaultModelId = onTrial.layout().idOf(onTrial.layout().defaultModel());
  }

  /** Takes the switch's own verdict where its default model gave one. */
  void add(Observation row) {
    trial.add(
        row,
        row.model() == defaultModelId ? row.verdict() : trial.classifier.classify(row.features()));
    previous.add(row, previous.classifier.classify(row.features()));
    rows++;
  }

  int rows() {
    return rows;
  }

  Optional<String> fault(double maxAccuracyLoss, double maxFalseAlarmRate) {
    Scores now = trial.confusion.scores();
    Scores before = previous.confusion.scores();
    if (trial.falseAlarms - previous.falseAlarms >= MIN_MISTAKES
        && now.falseAlarmRate() > maxFalseAlarmRate) {
      return change(
          "false alarms on known-benign traffic rose",
          before.falseAlarmRate(),
          now.falseAlarmRate());
    }
    boolean lessAccurate =
        now.accuracy() < before.accuracy() - maxAccuracyLoss
            || now.balancedAccuracy() < before.balancedAccuracy() - maxAccuracyLoss;
    if (trial.mistakes - previous.mistakes >= MIN_MISTAKES && lessAccurate) {
      return change("labelled accuracy fell", before.accuracy(), now.accuracy());
    }
    return Optional.empty();
  }

  Map<String, ?> details() {
    return Map.of(
        "rows", rows, "trial", trial.confusion.scores(), "previous", previous.confusion.scores());
  }

  private static Optional<String> change(String what, double from, double to) {
    return Optional.of(String.format(Locale.ROOT, "%s from %.4f to %.4f", what, from, to));
  }
}
