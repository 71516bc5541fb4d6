package io.lutra.rollout;

import io.lutra.control.Event;
import io.lutra.input.BadInputException;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.rollout.Steps.Move;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one step at a time on a worker, and shows its result only once the store holds it. */
final class Ledger {
  private static final long RETRY_MILLIS = 5_000;

  interface Step {
    Move take(Steps steps) throws IOException;
  }

  /** A step, and who to tell: with nothing if it was made, and else with the cause. */
  private record Request(Step step, Optional<String> commandId, Consumer<Optional<String>> reply) {}

  private record Stored(Move move, Map<Long, Catalogue> catalogues) {}

  private final ModelStore store;
  private final Layout layout;
  private final int keepVersions;
  private final Executor worker;
  private final Consumer<Event> events;
  private final Deque<Request> requests = new ArrayDeque<>();
  private @Nullable CompletableFuture<Stored> running;
  private RolloutState state = RolloutState.EMPTY;
  private Map<Long, Catalogue> catalogues = Map.of();
  private boolean resumed;
  private long retryAtMillis;

  Ledger(
      ModelStore store,
      Layout layout,
      int keepVersions,
      Optional<Catalogue> initial,
      Executor worker,
      Consumer<Event> events) {
    this.store = store;
    this.layout = layout;
    this.keepVersions = keepVersions;
    this.worker = worker;
    this.events = events;
    submit(steps -> steps.resume(initial));
  }

  void submit(Step step) {
    requests.add(new Request(step, Optional.empty(), refusal -> {}));
  }

  void submit(Step step, String commandId, Consumer<Optional<String>> reply) {
    requests.add(new Request(step, Optional.of(commandId), reply));
  }

  void advance(long highestOnSwitches, long nowMillis) {
    while (!requests.isEmpty() && nowMillis >= retryAtMillis) {
      Request request = requests.getFirst();
      if (running == null) {
        RolloutState from = state;
        Map<Long, Catalogue> known = catalogues;
        var steps = new Steps(store, layout, from, highestOnSwitches, nowMillis);
        running = CompletableFuture.supplyAsync(() -> store(request, steps, from, known), worker);
      }
      if (!running.isDone()) {
        return;
      }
      finish(request, running, nowMillis);
      running = null;
    }
  }

  private Stored store(
      Request request, Steps steps, RolloutState from, Map<Long, Catalogue> known) {
    if (request.commandId().filter(from.commands()::contains).isPresent()) {
      return new Stored(new Move(from, Optional.empty()), known);
    }
    try {
      Move move = request.step().take(steps);
      RolloutState next = request.commandId().map(move.state()::after).orElse(move.state());
      Map<Long, Catalogue> inUse = new HashMap<>();
      for (long version : next.inUse()) {
        inUse.put(version, known.containsKey(version) ? known.get(version) : store.load(version));
      }
      // Saving comes last, so that a step which fails has changed nothing that is live.
      prune(from.inUse(), next.inUse());
      store.saveRollout(next);
      return new Stored(new Move(next, move.event()), inUse);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void prune(List<Long> usedBefore, List<Long> usedNow) throws IOException {
    for (long version : store.versions().descendingSet().stream().skip(keepVersions).toList()) {
      if (!usedBefore.contains(version) && !usedNow.contains(version)) {
        store.delete(version);
      }
    }
  }

  private void finish(Request request, CompletableFuture<Stored> finished, long nowMillis) {
    try {
      Stored stored = finished.join();
      state = stored.move().state();
      catalogues = stored.catalogues();
      resumed = true;
      stored.move().event().ifPresent(events);
      requests.removeFirst().reply().accept(Optional.empty());
    } catch (CompletionException e) {
      String cause = String.valueOf(e.getMessage());
      if (resumed && e.getCause() instanceof BadInputException refusal) {
        requests.removeFirst().reply().accept(Optional.of(String.valueOf(refusal.getMessage())));
        return;
      }
      events.accept(new Event(Event.Type.STORE_FAILED, cause, Map.of()));
      retryAtMillis = nowMillis + RETRY_MILLIS;
      // The job's own steps are tried again. An operator is told, and decides.
      if (request.commandId().isPresent()) {
        requests.removeFirst().reply().accept(Optional.of("the model store failed: " + cause));
      }
    }
  }

  boolean resumed() {
    return resumed;
  }

  boolean idle() {
    return requests.isEmpty();
  }

  RolloutState state() {
    return state;
  }

  /** The catalogue of a version that is in use. */
  Catalogue catalogue(long version) {
    return Objects.requireNonNull(catalogues.get(version));
  }
}
