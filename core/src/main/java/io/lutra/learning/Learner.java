package io.lutra.learning;

import com.google.common.base.Throwables;
import io.lutra.control.Event;
import io.lutra.labels.Observation;
import io.lutra.model.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the sample, decides when to retrain, and has a worker do it. No method here blocks. */
public final class Learner {
  private static final int MAX_GAP_DOUBLINGS = 16;

  /** What operators see. The accuracy is absent until enough fresh labels have come. */
  public record View(
      boolean training,
      Map<String, Integer> sampleRows,
      long refusedRows,
      Optional<Double> freshBalancedAccuracy,
      double featureShift) {}

  /** Going through the whole sample takes too long for the caller's thread. */
  private record Preparation(
      String trigger, Optional<Catalogue> from, CompletableFuture<Lesson> lesson) {}

  private final Retraining retraining;
  private final LearningSettings settings;
  private final Executor worker;
  private final Consumer<Event> events;
  private final TrainingSample sample;
  private Optional<Catalogue> live = Optional.empty();
  private @Nullable Drift drift;
  private @Nullable Preparation preparing;
  private @Nullable CompletableFuture<Retraining.Outcome> running;
  private boolean runningIsStale;
  private boolean asked;
  private long lastAttemptMillis;
  private long rowsAtLastAttempt;
  private int refusals;
  private List<String> triedClasses = List.of();

  public Learner(
      Retraining retraining, TrainingSample.State state, Executor worker, Consumer<Event> events) {
    this.retraining = retraining;
    this.settings = retraining.settings();
    this.worker = worker;
    this.events = events;
    this.sample = new TrainingSample(settings.sample(), state);
    this.rowsAtLastAttempt = sample.added();
  }

  /** Makes this the catalogue that candidates start from and must beat. */
  public void follow(Catalogue catalogue) {
    live = Optional.of(catalogue);
    drift = new Drift(settings.drift(), catalogue);
    runningIsStale = true;
  }

  public void observe(Observation labelled) {
    sample.add(labelled);
    if (drift != null) {
      drift.observe(labelled);
    }
  }

  public void observe(FeatureCounts counts) {
    if (drift != null) {
      drift.observe(counts);
    }
  }

  public void retrainSoon() {
    asked = true;
  }

  /** Starts a retrain if one is due, and returns a candidate once one has passed the gate. */
  public Optional<Catalogue> advance(long nowMillis) {
    if (lastAttemptMillis == 0) {
      lastAttemptMillis = nowMillis;
    }
    if (running == null && preparing == null) {
      trigger(nowMillis).ifPresent(reason -> prepare(reason, nowMillis));
    }
    if (preparing != null && preparing.lesson().isDone()) {
      start(preparing, nowMillis);
      preparing = null;
    }
    if (running == null || !running.isDone()) {
      return Optional.empty();
    }
    Retraining.Outcome outcome = outcomeOf(running);
    running = null;
    lastAttemptMillis = nowMillis;
    refusals = outcome.accepted().isPresent() ? 0 : Math.min(MAX_GAP_DOUBLINGS, refusals + 1);
    events.accept(outcome.event());
    return outcome.accepted();
  }

  private Optional<String> trigger(long nowMillis) {
    long elapsed = nowMillis - lastAttemptMillis;
    if (asked) {
      return Optional.of("an operator asked");
    }
    if (sample.added() == rowsAtLastAttempt) {
      return Optional.empty();
    }
    if (elapsed >= settings.every().toMillis()) {
      return Optional.of("the timer");
    }
    // A class that was never tried is news, and does not wait out the refusals before it.
    if (elapsed < settings.minGap().toMillis() << (hasUntriedClass() ? 0 : refusals)) {
      return Optional.empty();
    }
    return drift == null ? Optional.of("no model is live") : drift.reason();
  }

  private boolean hasUntriedClass() {
    return sample.rowsByClass().entrySet().stream()
        .anyMatch(
            rows ->
                rows.getValue() >= settings.sample().minRowsPerClass()
                    && !triedClasses.contains(rows.getKey()));
  }

  private void prepare(String trigger, long nowMillis) {
    asked = false;
    lastAttemptMillis = nowMillis;
    rowsAtLastAttempt = sample.added();
    runningIsStale = false;
    TrainingSample.State rows = sample.state();
    Optional<Catalogue> from = live;
    preparing =
        new Preparation(
            trigger,
            from,
            CompletableFuture.supplyAsync(() -> retraining.prepare(rows, from), worker));
  }

  private void start(Preparation prepared, long nowMillis) {
    Lesson lesson = prepared.lesson().join();
    Map<String, ?> inputs =
        Map.of(
            "trigger",
            prepared.trigger(),
            "sampleRows",
            sample.rowsByClass(),
            "disputedHosts",
            lesson.disputedHosts());
    if (lesson.obstacle().isPresent()) {
      events.accept(new Event(Event.Type.RETRAIN_SKIPPED, lesson.obstacle().get(), inputs));
      return;
    }
    if (drift != null) {
      drift.answered();
    }
    triedClasses = lesson.training().classes();
    events.accept(new Event(Event.Type.RETRAIN_STARTED, prepared.trigger(), inputs));
    running =
        CompletableFuture.supplyAsync(
            () -> retraining.run(lesson, prepared.from(), nowMillis), worker);
  }

  private Retraining.Outcome outcomeOf(CompletableFuture<Retraining.Outcome> finished) {
    try {
      Retraining.Outcome outcome = finished.join();
      return runningIsStale
          ? failure(Event.Type.GATE_REFUSED, "the live model changed during the retrain")
          : outcome;
    } catch (CompletionException e) {
      return failure(Event.Type.RETRAIN_FAILED, Throwables.getRootCause(e).toString());
    }
  }

  private static Retraining.Outcome failure(Event.Type type, String reason) {
    return new Retraining.Outcome(new Event(type, reason, Map.of()), Optional.empty());
  }

  public TrainingSample.State state() {
    return sample.state();
  }

  public View view() {
    return new View(
        preparing != null || (running != null && !running.isDone()),
        sample.rowsByClass(),
        sample.refused(),
        Optional.ofNullable(drift).map(Drift::freshBalancedAccuracy).filter(Double::isFinite),
        drift == null ? 0 : drift.featureShift());
  }
}
