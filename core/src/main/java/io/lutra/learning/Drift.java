package io.lutra.learning;

import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches one live catalogue for missed labels, and for traffic unlike what it first met. */
final class Drift {
  private static final int FEATURE_ROWS_PER_LABEL_ROW = 50;

  private static final class Tally {
    int rows;
    double weight;
    double correctWeight;
  }

  private final LearningSettings.DriftLimits limits;
  private final Catalogue live;
  private final Classifier classifier;
  private final Map<String, Tally> tallies = new HashMap<>();
  private final Map<String, Double> recalls = new HashMap<>();
  private @Nullable FeatureCounts reference;
  private FeatureCounts recent = FeatureCounts.of(List.of());
  private double featureShift;
  private @Nullable String reason;

  Drift(LearningSettings.DriftLimits limits, Catalogue live) {
    this.limits = limits;
    this.live = live;
    this.classifier = live.defaultEntry().model().classifier(Feature.COLUMNS);
  }

  void observe(Observation row) {
    if (tallies.size() > 2 * Layout.MAX_CLASSES) {
      tallies.keySet().retainAll(live.classes());
      recalls.keySet().retainAll(live.classes());
    }
    Tally tally = tallies.computeIfAbsent(row.label(), name -> new Tally());
    tally.weight += row.weight();
    if (classifier.classify(row.features()) == live.classes().indexOf(row.label())) {
      tally.correctWeight += row.weight();
    }
    if (++tally.rows >= limits.rows()) {
      double recall = tally.correctWeight / tally.weight;
      tallies.remove(row.label());
      recalls.put(row.label(), recall);
      if (recall < live.defaultEntry().scores().balancedAccuracy() - limits.recallDrop()) {
        reason =
            String.format(Locale.ROOT, "recall of %s on fresh labels is %.2f", row.label(), recall);
      }
    }
  }

  void observe(FeatureCounts counts) {
    recent.add(counts);
    if (recent.packets() < (long) limits.rows() * FEATURE_ROWS_PER_LABEL_ROW) {
      return;
    }
    if (reference == null) {
      reference = recent;
    }
    featureShift = 0;
    for (Feature feature : live.layout().switchFeatures()) {
      double shift = recent.shiftFrom(reference, feature);
      featureShift = Math.max(featureShift, shift);
      if (shift > limits.featureShift() && reason == null) {
        reason = String.format(Locale.ROOT, "%s has shifted by %.2f", feature.column(), shift);
      }
    }
    recent = FeatureCounts.of(List.of());
  }

  Optional<String> reason() {
    return Optional.ofNullable(reason);
  }

  /** A retrain has answered the drift, so the traffic from now on is the new reference. */
  void answered() {
    reason = null;
    reference = null;
  }

  /** The mean of each class's latest recall, or NaN before any is known. */
  double freshBalancedAccuracy() {
    return recalls.values().stream().mapToDouble(recall -> recall).average().orElse(Double.NaN);
  }

  double featureShift() {
    return featureShift;
  }
}
