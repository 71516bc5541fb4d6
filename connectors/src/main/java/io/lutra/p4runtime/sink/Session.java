package io.lutra.p4runtime.sink;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Pipeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/** One connection to a switch, and all that is known only for as long as it lasts. */
final class Session {
  private record Wanted(long version, Shares shares, Policy policy) {}

  private final Workshop shop;
  private final SwitchSpec spec;
  private final Connection connection;
  private @Nullable Primary primary;
  private @Nullable Installer installer;
  private @Nullable Wanted reached;
  private @Nullable Schema schema;
  private long readAllNanos;
  private Sighting sighting = Sighting.NOTHING;
  private List<String> residentModels = List.of();
  private boolean seen;

  Session(Workshop shop, SwitchSpec spec, Executor executor) {
    this.shop = shop;
    this.spec = spec;
    this.connection = new Connection(spec, shop.settings().limits(), executor);
  }

  /** Whether {@link #sighting} and {@link #residentModels} have been read yet. */
  boolean hasSeen() {
    return seen;
  }

  Sighting sighting() {
    return installer == null ? sighting : installer.serving();
  }

  List<String> residentModels() {
    return residentModels;
  }

  boolean isPrimary() {
    return primary != null;
  }

  CompletableFuture<Void> bid(Candidate candidate, boolean takeOver, Consumer<SwitchFault> onLoss) {
    return candidate.bid(connection, takeOver, onLoss).thenAccept(won -> primary = won);
  }

  /** Reads what the switch serves. Gives what keeps Lutra from using its program, or "". */
  CompletableFuture<String> observe() {
    if (installer != null) {
      return poll().thenApply(polled -> "");
    }
    Schema known = schema;
    if (known == null || auditIsDue()) {
      return connection.program().thenCompose(this::observe);
    }
    return Sighting.read(connection, known)
        .thenApply(
            now -> {
              // A version that falls may mean another program.
              schema = now.version() < sighting.version() ? null : known;
              sighting = now;
              return "";
            })
        .exceptionallyCompose(
            thrown ->
                SwitchFault.of(thrown).reason() == SwitchFault.Reason.REJECTED
                    ? connection.program().thenCompose(this::observe)
                    : failedFuture(thrown));
  }

  private CompletableFuture<String> observe(Optional<ForwardingPipelineConfig> program) {
    Schema found;
    try {
      found = Schema.of(program);
      adopt(found);
    } catch (BadInputException unusable) {
      schema = null;
      sighting = Sighting.NOTHING;
      residentModels = List.of();
      seen = true;
      return completedFuture(String.valueOf(unusable.getMessage()));
    }
    return Sighting.read(connection, found)
        .thenApply(
            now -> {
              sighting = now;
              seen = true;
              return "";
            });
  }

  private Pipeline adopt(Schema found) {
    Pipeline pipeline = found.pipeline(shop.layout());
    schema = found;
    residentModels = pipeline.residentModels();
    readAllNanos = System.nanoTime();
    return pipeline;
  }

  /** Checks that the switch is as it was left, and if not reads all of it again. */
  CompletableFuture<Void> poll() {
    Installer known = installer;
    if (known == null || auditIsDue()) {
      return open().thenRun(() -> {});
    }
    return known
        .isCurrent()
        .thenCompose(current -> current ? completedFuture(null) : open().thenRun(() -> {}));
  }

  private boolean auditIsDue() {
    return System.nanoTime() - readAllNanos > shop.settings().auditInterval().toNanos();
  }

  private CompletableFuture<Installer> open() {
    Primary writer = requireNonNull(primary);
    forget();
    return connection
        .resume(shop.supplies().program(spec))
        .thenCompose(offer -> Programs.ensure(connection, writer, offer, shop.layout()))
        .thenCompose(
            found ->
                Installer.open(
                    new SwitchWriter(connection, writer, found, shop.tally()),
                    adopt(found),
                    spec.mirrorPort(),
                    shop.settings().drainTime()))
        .thenApply(
            opened -> {
              installer = opened;
              seen = true;
              return opened;
            });
  }

  /** After a failure, any part of a request may have been applied, the flip included. */
  void forget() {
    sighting = sighting();
    installer = null;
    reached = null;
    schema = null;
  }

  /** Brings the switch to the goal, unless it is ahead. It must have been polled. */
  CompletableFuture<Void> reach(Serve goal) {
    return sighting().version() > goal.version()
        ? completedFuture(null)
        : reach(new Wanted(goal.version(), goal.shares(), goal.policy()));
  }

  /** While a goal's version cannot go live, its policy still applies to the version that is. */
  CompletableFuture<Void> applyPolicy(Serve goal) {
    Sighting now = sighting();
    if (now.live().isEmpty() || now.version() > goal.version()) {
      return completedFuture(null);
    }
    var keepingShares = new Wanted(now.version(), now.shares(), goal.policy());
    return reach(new Wanted(now.version(), goal.shares(), goal.policy()))
        .exceptionallyCompose(
            thrown ->
                SwitchFault.of(thrown).reason() == SwitchFault.Reason.REFUSED
                    ? reach(keepingShares)
                    : failedFuture(thrown));
  }

  private CompletableFuture<Void> reach(Wanted wanted) {
    if (wanted.equals(reached)) {
      return completedFuture(null);
    }
    Installer open = requireNonNull(installer);
    return target(wanted, open.pipeline()).thenCompose(open::reach).thenRun(() -> reached = wanted);
  }

  private CompletableFuture<Target> target(Wanted wanted, Pipeline pipeline) {
    if (wanted.version() == 0) {
      return completedFuture(Target.withoutModel(pipeline, wanted.policy()));
    }
    return connection
        .resume(shop.supplies().models(wanted.version(), pipeline))
        .thenApply(
            models ->
                Target.of(pipeline, wanted.version(), models, wanted.shares(), wanted.policy()));
  }

  /** Leaves at once, failing any call that is under way. */
  void abort() {
    connection.close();
  }

  /** Leaves so that, by the time it is done, the switch knows that it has no primary. */
  CompletableFuture<Void> leave() {
    return Optional.ofNullable(primary)
        .map(Primary::resign)
        .orElseGet(() -> completedFuture(null))
        .thenRun(connection::close);
  }
}
