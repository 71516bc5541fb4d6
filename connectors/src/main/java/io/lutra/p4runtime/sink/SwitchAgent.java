package io.lutra.p4runtime.sink;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.MoreExecutors;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds one switch at its latest goal, in passes that run one at a time. It has no thread: all that
 * it does runs on its own serial executor and never waits, so its fields need no lock.
 */
final class SwitchAgent {
  private final Workshop shop;
  private final Consumer<SwitchStatus> statuses;
  private final Executor executor;
  private final Candidate candidate;
  private SwitchGoal goal;
  private @Nullable Pursuit pursuit;
  private @Nullable Future<?> timer;
  private boolean passing;
  private boolean closed;
  private int failedConnections;
  private long spentTakeOver;
  private @Nullable String deposedBy;
  private Sighting sighting = Sighting.NOTHING;
  private List<String> residentModels = List.of();

  SwitchAgent(Workshop shop, SwitchGoal goal, Consumer<SwitchStatus> statuses) {
    this.statuses = statuses;
    this.shop = shop;
    this.goal = goal;
    this.executor = MoreExecutors.newSequentialExecutor(shop.workers());
    this.candidate = new Candidate(shop.jobName(), shop.clock());
  }

  void start() {
    executor.execute(this::pass);
  }

  /** Takes a goal for the same device. */
  void want(SwitchGoal latest) {
    executor.execute(() -> change(latest));
  }

  CompletableFuture<Void> close() {
    return completedFuture(null)
        .thenComposeAsync(
            started -> {
              closed = true;
              cancelTimer();
              Pursuit last = pursuit;
              pursuit = null;
              return last == null ? completedFuture(null) : last.session().leave();
            },
            executor);
  }

  private void change(SwitchGoal latest) {
    SwitchGoal before = goal;
    goal = latest;
    boolean resigns = before instanceof Serve && !(latest instanceof Serve);
    if (resigns || !sessionSettings(before.spec()).equals(sessionSettings(latest.spec()))) {
      disconnect();
      failedConnections = 0;
    }
    // A new plan is no reason to call a dead switch sooner.
    if (!latest.equals(before) && failedConnections == 0) {
      pass();
    }
  }

  private static List<Object> sessionSettings(SwitchSpec spec) {
    return List.of(spec.tls(), spec.allowPlaintext(), spec.program(), spec.mirrorPort());
  }

  private void pass() {
    if (passing || closed) {
      return;
    }
    cancelTimer();
    passing = true;
    SwitchGoal taken = goal;
    Pursuit current;
    try {
      current = pursuit == null ? new Pursuit(shop, taken.spec(), executor) : pursuit;
    } catch (RuntimeException e) {
      fail(SwitchFault.of(e));
      return;
    }
    pursuit = current;
    var unused =
        completedFuture(taken)
            .thenCompose(wanted -> step(current, wanted))
            .whenComplete((detail, thrown) -> finish(current, taken, detail, thrown));
  }

  /** Gives the status's detail. */
  private CompletableFuture<String> step(Pursuit current, SwitchGoal taken) {
    Session session = current.session();
    if (!(taken instanceof Serve serve)) {
      return session.observe();
    }
    boolean takeOver = mayTakeOver(serve);
    if (deposedBy != null && !takeOver) {
      return session.observe();
    }
    CompletableFuture<Void> primary =
        session.isPrimary()
            ? completedFuture(null)
            : session
                .bid(candidate, takeOver, fault -> lose(current, fault))
                .whenComplete((won, thrown) -> spendIfLost(serve, thrown));
    return primary.thenCompose(
        won -> {
          spentTakeOver = serve.takeOverMillis();
          deposedBy = null;
          return current.advance(serve);
        });
  }

  private void spendIfLost(Serve serve, @Nullable Throwable thrown) {
    if (thrown != null && SwitchFault.of(thrown).reason() == Reason.DEPOSED) {
      spentTakeOver = serve.takeOverMillis();
    }
  }

  /** A restarted job sends its last take-over again, which must not displace anyone days later. */
  private boolean mayTakeOver(Serve serve) {
    long age = shop.clock().millis() - serve.takeOverMillis();
    return serve.takeOverMillis() != spentTakeOver
        && age <= shop.settings().takeOverValidity().toMillis();
  }

  private void finish(
      Pursuit current, SwitchGoal taken, @Nullable String detail, @Nullable Throwable thrown) {
    if (thrown != null) {
      lose(current, SwitchFault.of(thrown));
    } else if (current.equals(pursuit)) {
      passing = false;
      failedConnections = 0;
      Duration wait = shop.settings().pollInterval();
      Setback setback = current.setback();
      if (!(taken instanceof Serve serve)) {
        report(State.OBSERVED, String.valueOf(detail));
      } else if (deposedBy != null) {
        report(State.DEPOSED, deposedBy);
      } else if (setback != null) {
        report(State.FAILED, setback.detail());
        wait = Comparators.min(wait, setback.untilRetry());
      } else {
        boolean ahead = current.session().sighting().version() > serve.version();
        report(ahead ? State.AHEAD : State.IN_SYNC, String.valueOf(detail));
      }
      schedule(taken.equals(goal) ? wait : Duration.ZERO);
    }
  }

  private void lose(Pursuit lost, SwitchFault fault) {
    if (lost.equals(pursuit)) {
      fail(fault);
    }
  }

  private void fail(SwitchFault fault) {
    shop.tally().failed(goal.spec().name(), fault);
    if (fault.reason() == Reason.DEPOSED) {
      deposedBy = fault.getMessage();
    }
    State state =
        switch (fault.reason()) {
          case UNREACHABLE -> State.UNREACHABLE;
          case DEPOSED -> State.DEPOSED;
          default -> State.FAILED;
        };
    report(state, String.valueOf(fault.getMessage()));
    disconnect();
    failedConnections++;
    schedule(shop.settings().backoff(failedConnections));
  }

  /** Abandons the session, and with it any pass that is under way. */
  private void disconnect() {
    Pursuit last = pursuit;
    pursuit = null;
    passing = false;
    if (last != null) {
      last.session().abort();
    }
  }

  private void report(State state, String detail) {
    if (pursuit != null && pursuit.session().hasSeen()) {
      sighting = pursuit.session().sighting();
      residentModels = pursuit.session().residentModels();
    }
    statuses.accept(
        new SwitchStatus(
            goal.spec().name(),
            shop.clock().millis(),
            state,
            sighting.version(),
            sighting.shares(),
            residentModels,
            detail));
  }

  private void schedule(Duration wait) {
    cancelTimer();
    timer = shop.workers().schedule(this::start, wait.toNanos(), NANOSECONDS);
  }

  private void cancelTimer() {
    if (timer != null) {
      timer.cancel(false);
    }
  }
}
