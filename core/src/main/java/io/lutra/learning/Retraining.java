package io.lutra.learning;

import io.lutra.control.Event;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One retrain, from sample to ruling. It shares nothing that changes, so any thread can run it. */
public record Retraining(
    LearningSettings settings, Layout layout, Trainer trainer, double maxFalseAlarmRate) {
  record Outcome(Event event, Optional<Catalogue> accepted) {}

  Lesson prepare(TrainingSample.State sample, Optional<Catalogue> live) {
    return Lesson.of(
        sample,
        live.map(Catalogue::classes).orElse(List.of()),
        settings.sample().minRowsPerClass());
  }

  Outcome run(Lesson lesson, Optional<Catalogue> live, long seed) {
    long start = System.nanoTime();
    var retrained =
        new Layout(
            layout.counters(),
            layout.defaultModel(),
            layout.models().stream().filter(shape -> retrains(shape.name())).toList());
    Optional<Catalogue> from =
        live.map(
            all ->
                new Catalogue(
                    retrained,
                    all.classes(),
                    all.entries().stream()
                        .filter(entry -> retrains(entry.model().name()))
                        .toList()));
    // Half the limit leaves room for the held-out rows to differ from the training rows.
    Catalogue candidates =
        trainer.train(lesson.training(), retrained, from, maxFalseAlarmRate / 2, seed);
    Gate.Ruling ruling =
        new Gate(settings.gate(), maxFalseAlarmRate, lesson.heldOut())
            .judge(layout, candidates, live);
    var event =
        new Event(
            ruling.accepted().isPresent() ? Event.Type.GATE_PASSED : Event.Type.GATE_REFUSED,
            ruling.reason(),
            Map.of(
                "models",
                ruling.models(),
                "seed",
                seed,
                "seconds",
                (System.nanoTime() - start) / 1e9));
    return new Outcome(event, ruling.accepted());
  }

  private boolean retrains(String model) {
    return settings.models().isEmpty()
        || settings.models().contains(model)
        || model.equals(layout.defaultModel());
  }
}
