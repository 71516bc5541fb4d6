package io.lutra.p4runtime.sink;

import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.fleet.SwitchSpec;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The tries at a switch's goals over one session. Only a fault that ends the session fails it. */
final class Pursuit {
  private static final String STOPPED =
      "an operator stopped dropping; it stays off until a policy that drops nothing is served";

  private final Workshop shop;
  private final Session session;
  private @Nullable Setback setback;
  private @Nullable Serve policyApplied;

  Pursuit(Workshop shop, SwitchSpec spec, Executor executor) {
    this.shop = shop;
    this.session = new Session(shop, spec, executor);
  }

  Session session() {
    return session;
  }

  /** Why the last goal was not reached, if it was not. */
  @Nullable Setback setback() {
    return setback;
  }

  /** Makes one pass as the switch's primary, and gives the status's detail. */
  CompletableFuture<String> advance(Serve goal) {
    if (setback != null && setback.holdsBack(goal)) {
      return holdBack(goal);
    }
    policyApplied = null;
    return session
        .poll()
        .thenCompose(polled -> session.reach(goal))
        .thenApply(
            reached -> {
              setback = null;
              return session.sighting().droppingIsStopped() ? STOPPED : "";
            })
        .exceptionallyCompose(
            thrown -> {
              SwitchFault fault = survive(thrown);
              shop.tally().failed(goal.spec().name(), fault);
              setback = Setback.after(setback, goal, fault, shop.settings());
              return holdBack(goal);
            });
  }

  /** Between tries at a goal that fails, the switch is watched and its policy kept current. */
  private CompletableFuture<String> holdBack(Serve goal) {
    if (goal.equals(policyApplied)) {
      return session.observe();
    }
    policyApplied = goal;
    return session
        .poll()
        .thenCompose(polled -> session.applyPolicy(goal))
        .thenApply(applied -> "")
        .exceptionallyCompose(
            thrown -> {
              survive(thrown);
              return session.observe();
            });
  }

  /** Gives a fault that leaves the session usable, and throws any other. */
  private SwitchFault survive(Throwable thrown) {
    SwitchFault fault = SwitchFault.of(thrown);
    if (fault.reason() == Reason.UNREACHABLE || fault.reason() == Reason.DEPOSED) {
      throw fault;
    }
    if (Setback.wrote(fault)) {
      session.forget();
    }
    return fault;
  }
}
