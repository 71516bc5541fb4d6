package io.lutra.control;

import static io.lutra.input.BadInputException.require;

import io.lutra.allocation.AllocationSettings;
import io.lutra.allocation.Member;
import io.lutra.allocation.PlanUpdate;
import io.lutra.allocation.Planner;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.rates.SwitchRate;
import io.lutra.rollout.Rollout;
import io.lutra.rollout.RolloutState;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The switches that the job manages: turns the rollout, the plan and the policy into their goals.
 */
public final class Fleet {
  private final Planner planner;
  private final long staleAfterMillis;
  private final boolean adviceOnly;
  private final Outputs outputs;
  private final Map<String, ManagedSwitch> switches = new TreeMap<>();
  private final Map<String, ManagedSwitch> byAlias = new HashMap<>();
  private final Map<String, SwitchStatus> statuses = new HashMap<>();

  Fleet(AllocationSettings settings, Planner.State state, boolean adviceOnly, Outputs outputs) {
    this.planner = new Planner(settings, state);
    this.staleAfterMillis = settings.staleAfter().toMillis();
    this.adviceOnly = adviceOnly;
    this.outputs = outputs;
  }

  /** Refuses two switches that share a name, an alias or a device, which would fight over it. */
  public static void requireDistinct(Collection<SwitchSpec> specs) {
    Set<String> names = new HashSet<>();
    Set<String> devices = new HashSet<>();
    for (SwitchSpec spec : specs) {
      require(names.add(spec.name()), "two switches are called '%s'", spec.name());
      for (String alias : spec.aliases()) {
        require(
            alias.equals(spec.name()) || names.add(alias), "two switches are called '%s'", alias);
      }
      require(
          devices.add(spec.address() + "/" + spec.deviceId()),
          "two switches are device %d at %s",
          spec.deviceId(),
          spec.address());
    }
  }

  /** Makes these the fleet's switches. One whose settings changed starts afresh. */
  void manage(Map<String, SwitchSpec> specs) {
    for (ManagedSwitch managed : List.copyOf(switches.values())) {
      if (!managed.spec.equals(specs.get(managed.spec.name()))) {
        switches.remove(managed.spec.name());
        statuses.remove(managed.spec.name());
        outputs.goal(new SwitchGoal.Release(managed.spec));
      }
    }
    byAlias.clear();
    for (SwitchSpec spec : specs.values()) {
      ManagedSwitch managed =
          switches.computeIfAbsent(spec.name(), name -> new ManagedSwitch(spec));
      byAlias.put(spec.name(), managed);
      spec.aliases().forEach(alias -> byAlias.put(alias, managed));
    }
  }

  /**
   * Finds a switch by its name or an alias. gNMIc adds its port to a host, so that is tried too.
   */
  Optional<ManagedSwitch> find(String source) {
    ManagedSwitch found = byAlias.get(source);
    return Optional.ofNullable(found != null ? found : byAlias.get(SwitchSpec.withoutPort(source)));
  }

  void observe(ManagedSwitch managed, SwitchStatus status) {
    boolean first = !managed.reached();
    if (managed.observe(status)) {
      String reason = status.detail().isEmpty() ? "read back from the switch" : status.detail();
      outputs.event(
          new Event(
              Event.Type.SWITCH,
              reason,
              Map.of(
                  "switch",
                  status.name(),
                  "state",
                  status.state(),
                  "version",
                  status.version(),
                  "shares",
                  status.shares().draws())));
    }
    statuses.put(status.name(), managed.status().orElseThrow());
    if (first) {
      planner.adopt(status.name(), status.shares());
    }
  }

  void observe(ManagedSwitch managed, SwitchRate rate) {
    if (managed.trusts(rate, staleAfterMillis)) {
      planner.observe(
          new SwitchRate(
              managed.spec.name(),
              rate.startMillis(),
              rate.endMillis(),
              rate.packets(),
              rate.packetsPerSecond(),
              rate.origin()));
    }
  }

  /** Plans if anything has moved, and sends each goal that is due. */
  void advance(Rollout rollout, Policy policy, long nowMillis) {
    List<Member> members =
        switches.values().stream().map(managed -> member(managed, rollout)).toList();
    report(planner.plan(nowMillis, members));
    for (ManagedSwitch managed : switches.values()) {
      SwitchGoal goal = new SwitchGoal.Observe(managed.spec);
      if (managed.reached() && !adviceOnly) {
        String name = managed.spec.name();
        // A switch with no program is first sent the goal that loads one.
        long version = managed.holdsModels() ? rollout.state().versionFor(name) : 0;
        Shares shares = planner.status(name).map(Planner.Status::shares).orElse(Shares.NONE);
        goal =
            new SwitchGoal.Serve(
                managed.spec, version, shares, policy, managed.takeOverMillis(nowMillis));
      }
      if (managed.shouldSend(goal, nowMillis)) {
        outputs.goal(goal);
      }
    }
  }

  private Member member(ManagedSwitch managed, Rollout rollout) {
    RolloutState state = rollout.state();
    long version = state.versionFor(managed.spec.name());
    if (adviceOnly) {
      version = state.trial().map(RolloutState.Trial::version).orElse(version);
    }
    return managed.member(version, rollout.catalogue(version), adviceOnly);
  }

  private void report(PlanUpdate update) {
    update
        .changes()
        .forEach(
            (name, change) ->
                outputs.event(
                    new Event(
                        Event.Type.PLAN,
                        change.reason().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        Map.of(
                            "switch",
                            name,
                            "shares",
                            change.shares().draws(),
                            "packetsPerSecond",
                            change.packetsPerSecond(),
                            "resources",
                            change.resources(),
                            "solve",
                            update.solve()))));
    for (PlanUpdate.Alert alert : update.alerts()) {
      outputs.event(
          new Event(
              Event.Type.PLAN_ALERT,
              alert.message(),
              Map.of(
                  "condition",
                  alert.condition(),
                  "switch",
                  alert.switchName(),
                  "raised",
                  alert.raised())));
    }
  }

  Collection<ManagedSwitch> switches() {
    return switches.values();
  }

  Map<String, SwitchStatus> statuses() {
    return statuses;
  }

  Planner planner() {
    return planner;
  }
}
