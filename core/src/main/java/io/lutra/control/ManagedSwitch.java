package io.lutra.control;

import com.google.common.collect.Maps;
import io.lutra.allocation.Member;
import io.lutra.allocation.Planner;
import io.lutra.feature.CounterSettings;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.model.Catalogue;
import io.lutra.rates.SwitchRate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that the job has lately heard from, and said to, one switch. None of it outlives a restart.
 */
final class ManagedSwitch {
  private static final long RESEND_MILLIS = 10_000;

  /** A take-over is for the controller that is there now, and not for one that comes later. */
  private static final long TAKE_OVER_LASTS_MILLIS = 60_000;

  final SwitchSpec spec;
  private @Nullable SwitchStatus status;
  private boolean reached;
  private List<String> residents = List.of();
  private Member member;
  private long memberVersion;
  private @Nullable SwitchRate trustedRate;
  private SwitchCounters counters = new SwitchCounters(List.of(), 0, 0, 0);
  private long countersMillis;
  private double newFlowsPerSecond;
  private @Nullable SwitchGoal sent;
  private long sentMillis;
  private long takeOverMillis;

  ManagedSwitch(SwitchSpec spec) {
    this.spec = spec;
    this.member = new Member(spec, List.of());
  }

  Optional<SwitchStatus> status() {
    return Optional.ofNullable(status);
  }

  /** Whether the sink has read the switch, so that its version and program are known. */
  boolean reached() {
    return reached;
  }

  boolean holdsModels() {
    return !residents.isEmpty();
  }

  /** Says whether the status is news. */
  boolean observe(SwitchStatus latest) {
    SwitchStatus before = status;
    if (before != null && latest.timeMillis() < before.timeMillis()) {
      return false;
    }
    status = latest;
    reached |= latest.state() != SwitchStatus.State.UNREACHABLE;
    if (!latest.residentModels().isEmpty() && !latest.residentModels().equals(residents)) {
      residents = latest.residentModels();
      memberVersion = -1;
    }
    return before == null
        || before.state() != latest.state()
        || before.version() != latest.version()
        || !before.shares().equals(latest.shares());
  }

  /** Says whether to plan from the rate, which is not so while a more trusted origin reports. */
  boolean trusts(SwitchRate rate, long staleAfterMillis) {
    if (trustedRate != null
        && rate.origin().compareTo(trustedRate.origin()) > 0
        && rate.endMillis() - trustedRate.endMillis() < staleAfterMillis) {
      return false;
    }
    trustedRate = rate;
    return true;
  }

  void observe(SwitchCounters latest, long timeMillis) {
    if (timeMillis <= countersMillis) {
      return;
    }
    newFlowsPerSecond =
        Math.max(0, latest.newFlows() - counters.newFlows()) * 1e3 / (timeMillis - countersMillis);
    counters = latest;
    countersMillis = timeMillis;
  }

  void takeOver(long nowMillis) {
    takeOverMillis = nowMillis;
  }

  long takeOverMillis(long nowMillis) {
    return nowMillis - takeOverMillis < TAKE_OVER_LASTS_MILLIS ? takeOverMillis : 0;
  }

  /** The same object while nothing changes, which is the planner's fast path. */
  Member member(long version, Optional<Catalogue> catalogue, boolean assumeAllResident) {
    if (version != memberVersion) {
      memberVersion = version;
      member =
          new Member(
              spec,
              catalogue.map(Catalogue::entries).orElse(List.of()).stream()
                  .filter(
                      entry ->
                          residents.contains(entry.model().name())
                              || (assumeAllResident && residents.isEmpty()))
                  .toList());
    }
    return member;
  }

  /** Says whether to send the goal: when it is new, and now and then in case it was lost. */
  boolean shouldSend(SwitchGoal goal, long nowMillis) {
    if (goal.equals(sent) && nowMillis - sentMillis < RESEND_MILLIS) {
      return false;
    }
    sent = goal;
    sentMillis = nowMillis;
    return true;
  }

  JobView.SwitchView view(
      long wantedVersion,
      Optional<Planner.Status> plan,
      List<String> classes,
      CounterSettings slots) {
    Shares shares = status().map(SwitchStatus::shares).orElse(Shares.NONE);
    Map<String, Long> byClass = new TreeMap<>();
    classes.forEach(name -> byClass.put(name, 0L));
    counters.verdicts().stream()
        .filter(cell -> cell.model() != 0 && cell.verdict() >= 0 && cell.verdict() < classes.size())
        .forEach(cell -> byClass.merge(classes.get(cell.verdict()), cell.packets(), Long::sum));
    double epochSeconds = (1L << slots.epochBits()) / 1e9;
    return new JobView.SwitchView(
        spec.name(),
        status().map(SwitchStatus::state),
        status().map(SwitchStatus::detail).orElse(""),
        status().map(SwitchStatus::version).orElse(0L),
        wantedVersion,
        Maps.toMap(shares.draws().keySet(), shares::fraction),
        plan.flatMap(known -> known.packetsPerSecond().stream().boxed().findFirst()),
        plan.map(Planner.Status::budgetUsed).orElse(0.0),
        plan.map(Planner.Status::silent).orElse(false),
        byClass,
        counters.dropped(),
        counters.mirrorLimited(),
        Math.min(1, newFlowsPerSecond * epochSeconds / slots.slots()));
  }
}
