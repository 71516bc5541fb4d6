package io.lutra.learning;

import io.lutra.data.Dataset;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Scores each candidate's tables against the live ones, on rows that neither was trained on. */
record Gate(LearningSettings.GateLimits limits, double maxFalseAlarmRate, Dataset heldOut) {
  /** A cheap model may be weak, but must beat guessing by this much. */
  private static final double MIN_LEAD_OVER_CHANCE = 0.1;

  record Judgement(String model, Scores candidate, Optional<Scores> live, Optional<String> fault) {}

  /**
   * @param accepted present if the default model passed. It holds each candidate that passed, and
   *     the live model in place of each that did not, all with their held-out scores.
   */
  record Ruling(Optional<Catalogue> accepted, String reason, List<Judgement> models) {}

  Ruling judge(Layout layout, Catalogue candidates, Optional<Catalogue> live) {
    List<Catalogue.Entry> entries = new ArrayList<>();
    List<Judgement> judgements = new ArrayList<>();
    Optional<String> refusal = Optional.empty();
    for (String name : layout.names()) {
      Optional<Model> old =
          live.flatMap(catalogue -> catalogue.entry(name)).map(Catalogue.Entry::model);
      Optional<Confusion> before = old.map(heldOut::confusion);
      Optional<Catalogue.Entry> chosen =
          old.map(model -> new Catalogue.Entry(model, before.orElseThrow().scores()));
      Optional<Model> candidate = candidates.entry(name).map(Catalogue.Entry::model);
      if (candidate.isPresent()) {
        boolean isDefault = name.equals(layout.defaultModel());
        Confusion after = heldOut.confusion(candidate.get());
        Optional<String> fault = fault(after, before, isDefault);
        judgements.add(new Judgement(name, after.scores(), before.map(Confusion::scores), fault));
        if (fault.isEmpty()) {
          chosen = Optional.of(new Catalogue.Entry(candidate.get(), after.scores()));
        } else if (isDefault) {
          refusal = fault;
        }
      }
      chosen.ifPresent(entries::add);
    }
    if (refusal.isPresent()) {
      return new Ruling(Optional.empty(), refusal.get(), judgements);
    }
    var accepted = new Catalogue(layout, heldOut.classes(), entries);
    Scores scores = accepted.defaultEntry().scores();
    String reason =
        String.format(
            Locale.ROOT,
            "balanced accuracy %.3f and %.2f%% false alarms on held-out rows",
            scores.balancedAccuracy(),
            100 * scores.falseAlarmRate());
    return new Ruling(Optional.of(accepted), reason, judgements);
  }

  private Optional<String> fault(Confusion candidate, Optional<Confusion> live, boolean isDefault) {
    Scores scores = candidate.scores();
    double floor =
        isDefault
            ? limits.minBalancedAccuracy()
            : 1.0 / heldOut.classes().size() + MIN_LEAD_OVER_CHANCE;
    if (scores.falseAlarmRate() > maxFalseAlarmRate) {
      return compared(
          "false-alarm rate", scores.falseAlarmRate(), "is over the limit of", maxFalseAlarmRate);
    }
    if (scores.balancedAccuracy() < floor) {
      return compared(
          "balanced accuracy", scores.balancedAccuracy(), "is under the floor of", floor);
    }
    if (live.isEmpty()) {
      return Optional.empty();
    }
    double liveAccuracy = live.get().scores().balancedAccuracy();
    if (scores.balancedAccuracy() < liveAccuracy + limits.minGain()) {
      return compared(
          "balanced accuracy", scores.balancedAccuracy(), "does not beat the live", liveAccuracy);
    }
    for (int id = 0; id < heldOut.classes().size(); id++) {
      // A new class takes some rows from its look-alike, and gives back more in precision.
      if (candidate.recall(id) < live.get().recall(id) - limits.maxRecallLoss()
          && candidate.f1(id) < live.get().f1(id)) {
        return compared(
            "recall of " + heldOut.classes().get(id),
            candidate.recall(id),
            "falls from the live",
            live.get().recall(id));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> compared(
      String measure, double value, String relation, double other) {
    return Optional.of(
        String.format(Locale.ROOT, "%s %.4f %s %.4f", measure, value, relation, other));
  }
}
