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
      long dipSinceMillis,
      boolean inLastSolve,
      boolean silent,
      boolean blind,
      @Nullable Reason pending) {}

  private static final double UNPLANNED = -1;
  private static final long NO_DIP = Long.MAX_VALUE;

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
  private long dipSinceMillis = NO_DIP;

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
    dipSinceMillis = state.dipSinceMillis();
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
        dipSinceMillis,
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
    long holdMillis = settings.holdTime().toMillis();
    boolean low = rate < plannedRate * (1 - settings.tolerance());
    // A dip that ends renews the hold, so on-off traffic keeps the plan for its peaks.
    if (!low && dipSinceMillis != NO_DIP) {
      holdUntilMillis = nowMillis + holdMillis;
    }
    dipSinceMillis = low ? Math.min(dipSinceMillis, nowMillis) : NO_DIP;
    // A slight fall may be noise, so it has to last.
    boolean fell =
        low
            && (rate < plannedRate * (1 - 2 * settings.tolerance())
                || nowMillis - dipSinceMillis >= holdMillis);
    if (!planned()) {
      pending = Reason.JOINED;
    } else if (rate > plannedRate * (1 + settings.tolerance())) {
      pending = Reason.RATE_ROSE;
    } else if (fell && nowMillis >= holdUntilMillis) {
      pending = Reason.RATE_FELL;
    } else {
      return;
    }
    plannedRate = rate;
    holdUntilMillis = nowMillis + holdMillis;
    dipSinceMillis = NO_DIP;
  }
}
