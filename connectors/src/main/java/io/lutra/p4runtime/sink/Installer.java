package io.lutra.p4runtime.sink;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.lutra.fleet.Policy;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableSpec.Role;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import p4.v1.P4RuntimeOuterClass.Update;

/**
 * Moves a switch from target to target without hurting traffic: it fills the idle banks, reads them
 * back, and then changes the live entry in a Write of its own.
 */
final class Installer {
  private final SwitchWriter writer;
  private final Pipeline pipeline;
  private final BankPair models;
  private final BankPair plans;
  private final MirrorSetup mirror;
  private Sighting serving = Sighting.NOTHING;

  private Installer(
      SwitchWriter writer, Pipeline pipeline, Optional<Integer> mirrorPort, Duration drainTime) {
    this.writer = writer;
    this.pipeline = pipeline;
    models = new BankPair(writer, pipeline.tables(Role.MODEL), drainTime);
    plans = new BankPair(writer, pipeline.tables(Role.PLAN), drainTime);
    mirror = new MirrorSetup(writer, mirrorPort);
  }

  /** Starts from what the switch holds, since a cookie or a version says nothing of entries. */
  static CompletableFuture<Installer> open(
      SwitchWriter writer, Pipeline pipeline, Optional<Integer> mirrorPort, Duration drainTime) {
    var installer = new Installer(writer, pipeline, mirrorPort, drainTime);
    return CompletableFuture.allOf(
            installer.look().thenAccept(seen -> installer.serving = seen),
            installer.models.read(),
            installer.plans.read())
        .thenApply(done -> installer);
  }

  Pipeline pipeline() {
    return pipeline;
  }

  Sighting serving() {
    return serving;
  }

  /** Whether the switch still serves what this installer believes. */
  CompletableFuture<Boolean> isCurrent() {
    return look().thenApply(seen -> seen.equals(serving));
  }

  private CompletableFuture<Sighting> look() {
    return Sighting.read(writer.connection(), writer.schema());
  }

  /** Sends only what differs, which may be nothing. */
  CompletableFuture<Void> reach(Target target) {
    target.requireFits(writer.schema());
    long startNanos = System.nanoTime();
    int modelBank = serving.live().map(Live::modelBank).orElse(BankPair.NONE);
    int planBank = serving.live().map(Live::planBank).orElse(BankPair.NONE);
    // An operator's stop outlasts restarts of the job, until the job itself has stopped dropping.
    boolean dropping =
        !serving.droppingIsStopped()
            || !target.policy().actions().containsValue(Policy.Action.DROP);
    CompletableFuture<Integer> model =
        target
            .models()
            .map(bank -> models.stage(bank, modelBank))
            .orElseGet(() -> completedFuture(Math.max(modelBank, 0)));
    CompletableFuture<Integer> plan = plans.stage(target.plan(), planBank);
    return CompletableFuture.allOf(model, plan, mirror.apply(Mirroring.Limit.of(target.policy())))
        .thenCompose(
            staged ->
                flip(
                    new Live(model.join(), plan.join(), target.version(), dropping),
                    target,
                    startNanos))
        .thenRun(() -> models.forgetUnlessEmpty(1 - model.join()));
  }

  private CompletableFuture<Void> flip(Live next, Target target, long startNanos) {
    Optional<Live> before = serving.live();
    if (before.equals(Optional.of(next))) {
      return completedFuture(null);
    }
    Update.Type type = before.isPresent() ? Update.Type.MODIFY : Update.Type.INSERT;
    return isCurrent()
        .thenCompose(
            current -> {
              if (!current) {
                throw new SwitchFault(
                    SwitchFault.Reason.MISMATCH, "the live entry changed during the update");
              }
              long loadedNanos = System.nanoTime();
              return writer
                  .write(List.of(writer.update(type, next.entry(pipeline))))
                  .thenRun(() -> flipped(next, target, startNanos, loadedNanos));
            });
  }

  private void flipped(Live next, Target target, long startNanos, long loadedNanos) {
    boolean newModels =
        serving.live().map(Live::modelBank).orElse(BankPair.NONE) != next.modelBank();
    if (newModels || serving.version() != next.version()) {
      writer.tally().flipped(loadedNanos - startNanos, System.nanoTime() - loadedNanos);
      models.retire();
    }
    plans.retire();
    serving = new Sighting(Optional.of(next), target.shares());
  }
}
