package io.lutra.allocation;

import io.lutra.allocation.PlanUpdate.Reason;
import io.lutra.fleet.Shares;
import io.lutra.rates.SwitchRate;
import org.jspecify.annotations.Nullable;

/** What the planner remembers of one switch, and when its rate calls for a new plan. */
final class TrackedSwitch {
  record State(
      @Nullable Resources resources,
      @Nullable Shares shares,
      @Nullable SwitchRate latest,
      double plannedRate,
      long sinceMillis,
      long holdUntilMillis,
      boolean dipped,
      boolean inLastSolve,
      boolean silent,
      boolean blind,
      @Nullable Reason pending) {}

  private static final double UNPLANNED = -1;

  final String name;

  /** Null until the switch is seen in the fleet. */
  @Nullable Resources resources;

  @Nullable Shares shares;
  @Nullable SwitchRate latest;
  double plannedRate = UNPLANNED;
  long sinceMillis;
  boolean inLastSolve;
  boolean silent;
  boolean blind;

  /** Why it must be solved for, once it has a fresh rate. */
  @Nullable Reason pending;

  /** The object that {@link #resources} came from. */
  @Nullable Member member;

  /** The planner's last call that had it in the fleet. */
  long seenInCall;

  private long holdUntilMillis;
  private boolean dipped;

  TrackedSwitch(String name) {
    this.name = name;
  }

  TrackedSwitch(String name, State state) {
    this(name);
    resources = state.resources();
    shares = state.shares();
    latest = state.latest();
    plannedRate = state.plannedRate();
    sinceMillis = state.sinceMillis();
    holdUntilMillis = state.holdUntilMillis();
    dipped = state.dipped();
    inLastSolve = state.inLastSolve();
    silent = state.silent();
    blind = state.blind();
    pending = state.pending();
  }

  State state() {
    return new State(
        resources,
        shares,
        latest,
        plannedRate,
        sinceMillis,
        holdUntilMillis,
        dipped,
        inLastSolve,
        silent,
        blind,
        pending);
  }

  boolean planned() {
    return plannedRate != UNPLANNED;
  }

  boolean fresh(long nowMillis, AllocationSettings settings) {
    return latest != null && nowMillis - latest.endMillis() <= settings.staleAfter().toMillis();
  }

  boolean overdue(long nowMillis, AllocationSettings settings) {
    long heard = latest == null ? sinceMillis : Math.max(sinceMillis, latest.endMillis());
    return nowMillis - heard > settings.silentAfter().toMillis();
  }

  /** Takes the latest rate as the one to plan for, if it has left the tolerance band. */
  void followRate(long nowMillis, AllocationSettings settings) {
    double rate = latest == null ? 0 : latest.packetsPerSecond();
    boolean low = rate < plannedRate * (1 - settings.tolerance());
    Reason moved = null;
    if (!planned()) {
      moved = Reason.JOINED;
    } else if (rate > plannedRate * (1 + settings.tolerance())) {
      moved = Reason.RATE_ROSE;
    } else if (low && nowMillis >= holdUntilMillis) {
      moved = Reason.RATE_FELL;
    }
    // A dip that ends renews the hold, so on-off traffic keeps the plan for its peaks.
    if (moved != null || (dipped && !low)) {
      holdUntilMillis = nowMillis + settings.holdTime().toMillis();
    }
    dipped = low && moved == null;
    if (moved != null) {
      plannedRate = rate;
      pending = moved;
    }
  }
}
