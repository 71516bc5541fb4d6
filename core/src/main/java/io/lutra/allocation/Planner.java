package io.lutra.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.lutra.allocation.PlanUpdate.Alert;
import io.lutra.allocation.PlanUpdate.Change;
import io.lutra.allocation.PlanUpdate.Condition;
import io.lutra.allocation.PlanUpdate.Reason;
import io.lutra.fleet.Shares;
import io.lutra.input.Durations;
import io.lutra.rates.SwitchRate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every switch's shares in step with its rate and its models, with as few writes as it can.
 */
public final class Planner {
  /** All that must survive a restart. */
  public record State(
      Map<String, TrackedSwitch.State> switches,
      boolean floorUnreachable,
      @Nullable AllocationSettings settings) {
    public static final State EMPTY = new State(Map.of(), false, null);
  }

  /**
   * A switch as it stands.
   *
   * @param packetsPerSecond in the latest window, if there has been one
   * @param budgetUsed the fraction of its time budget that the shares take at that rate
   */
  public record Status(
      Shares shares, OptionalDouble packetsPerSecond, double budgetUsed, boolean silent) {}

  private final AllocationSettings settings;
  private final Allocator allocator;
  private final Map<String, TrackedSwitch> switches = new HashMap<>();
  private boolean floorUnreachable;
  private long calls;

  public Planner(AllocationSettings settings, State state) {
    this(settings, state, new Allocator());
  }

  Planner(AllocationSettings settings, State state, Allocator allocator) {
    this.settings = settings;
    this.allocator = allocator;
    floorUnreachable = state.floorUnreachable();
    state.switches().forEach((name, saved) -> switches.put(name, new TrackedSwitch(name, saved)));
    if (!settings.equals(state.settings())) {
      switches.values().forEach(node -> node.pending = Reason.SETTINGS_CHANGED);
    }
  }

  /** Notes a rate. It is forgotten unless the switch is in the fleet at the next {@link #plan}. */
  public void observe(SwitchRate rate) {
    TrackedSwitch node = switches.computeIfAbsent(rate.switchName(), TrackedSwitch::new);
    if (node.latest == null || rate.endMillis() >= node.latest.endMillis()) {
      node.latest = rate;
    }
  }

  /**
   * Offers the shares found on a switch. They stand until it has a fresh rate, if the planner has
   * made no plan from a rate for it and it holds their models. Call it before the first {@link
   * #plan} that gives the switch models.
   */
  public void adopt(String switchName, Shares found) {
    TrackedSwitch node = switches.computeIfAbsent(switchName, TrackedSwitch::new);
    if (!node.planned() && !found.draws().isEmpty()) {
      node.shares = found;
      node.member = null;
    }
  }

  /**
   * Solves again if anything calls for it. Afterwards all shares name only models that are held.
   */
  public PlanUpdate plan(long nowMillis, Collection<Member> fleet) {
    calls++;
    Map<String, Change> changes = new TreeMap<>();
    List<Alert> alerts = new ArrayList<>();
    List<TrackedSwitch> solvable = new ArrayList<>();
    boolean due = false;
    for (Member member : fleet) {
      TrackedSwitch node = switches.computeIfAbsent(member.spec().name(), TrackedSwitch::new);
      node.seenInCall = calls;
      Resources resources = refresh(node, member, nowMillis, changes);
      watchSilence(node, nowMillis, alerts);
      if (node.blind && node.shares == null) {
        watchBlindness(node, alerts);
      }
      if (!resources.needsSolver()) {
        due |= node.inLastSolve;
      } else if (node.fresh(nowMillis, settings)) {
        node.followRate(nowMillis, settings);
        due |= node.pending != null || !node.inLastSolve;
        solvable.add(node);
      }
    }
    if (switches.size() > fleet.size()) {
      due |= switches.values().stream().anyMatch(n -> n.seenInCall != calls && n.inLastSolve);
      switches.values().removeIf(node -> node.seenInCall != calls);
    }
    if (!due && changes.isEmpty() && alerts.isEmpty()) {
      return PlanUpdate.NOTHING;
    }
    Optional<PlanUpdate.Solve> solve = due ? solve(solvable, changes) : Optional.empty();
    watchFloor(solve, alerts);
    changes.keySet().forEach(name -> watchBlindness(requireNonNull(switches.get(name)), alerts));
    return new PlanUpdate(changes, solve, alerts);
  }

  /** Takes in a switch's resources, and mends shares that they rule out. */
  @SuppressWarnings("ReferenceEquality") // Comparing whole models on every call would be slow.
  private Resources refresh(
      TrackedSwitch node, Member member, long nowMillis, Map<String, Change> changes) {
    Resources known = node.resources;
    Member last = node.member;
    if (known != null
        && last != null
        && last.spec() == member.spec()
        && last.models() == member.models()) {
      return known;
    }
    node.member = member;
    Resources resources = Resources.of(member);
    node.resources = resources;
    Reason reason = known == null ? Reason.JOINED : Reason.RESOURCES_CHANGED;
    if (known == null) {
      node.sinceMillis = nowMillis;
    }
    if (!resources.equals(known)) {
      node.pending = reason;
    }
    boolean keep =
        resources.needsSolver()
            ? node.shares != null && resources.holds(node.shares)
            // Adopted shares wait for the models that they name.
            : resources.options().isEmpty() && (known == null || known.options().isEmpty());
    if (!keep) {
      give(node, resources.bestModel(), reason, OptionalDouble.empty(), changes);
      if (resources.options().isEmpty()) {
        node.shares = null;
      }
    }
    return resources;
  }

  private Optional<PlanUpdate.Solve> solve(List<TrackedSwitch> fleet, Map<String, Change> changes) {
    switches.values().forEach(node -> node.inLastSolve = false);
    if (fleet.isEmpty()) {
      return Optional.empty();
    }
    fleet.sort(Comparator.comparing(node -> node.name));
    FleetSolve solved = FleetSolve.of(fleet, settings, allocator);
    for (int i = 0; i < fleet.size(); i++) {
      TrackedSwitch node = fleet.get(i);
      Reason reason = requireNonNullElse(node.pending, Reason.FLEET_CHANGED);
      give(node, solved.shares().get(i), reason, OptionalDouble.of(node.plannedRate), changes);
      node.pending = null;
      node.inLastSolve = true;
    }
    return Optional.of(solved.summary());
  }

  private static void give(
      TrackedSwitch node,
      Shares shares,
      Reason reason,
      OptionalDouble rate,
      Map<String, Change> changes) {
    if (!shares.equals(node.shares)) {
      node.shares = shares;
      changes.put(node.name, new Change(shares, reason, rate, requireNonNull(node.resources)));
    }
  }

  private void watchSilence(TrackedSwitch node, long nowMillis, List<Alert> alerts) {
    if (node.overdue(nowMillis, settings) != node.silent) {
      node.silent = !node.silent;
      String news =
          node.silent
              ? " has sent no rate for %s, and keeps its last plan"
                  .formatted(Durations.format(settings.silentAfter()))
              : " reports its rate again";
      alerts.add(
          new Alert(Condition.SILENT, Optional.of(node.name), node.silent, node.name + news));
    }
  }

  private static void watchBlindness(TrackedSwitch node, List<Alert> alerts) {
    if (Shares.NONE.equals(node.shares) != node.blind) {
      node.blind = !node.blind;
      String news =
          node.blind
              ? " inspects nothing: its budget or the accuracy floor leaves no room for a model"
              : " is no longer left blind by its plan";
      alerts.add(new Alert(Condition.BLIND, Optional.of(node.name), node.blind, node.name + news));
    }
  }

  /** With no solve to go by, the floor is out of reach if every model held is below it. */
  private void watchFloor(Optional<PlanUpdate.Solve> solve, List<Alert> alerts) {
    boolean unreachable = floorUnreachable;
    if (solve.isPresent()) {
      unreachable = !solve.get().floorMet();
    } else if (switches.values().stream().noneMatch(node -> node.inLastSolve)) {
      unreachable =
          switches.values().stream()
              .flatMap(node -> requireNonNull(node.resources).options().stream())
              .map(Problem.Option::accuracy)
              .max(Comparator.naturalOrder())
              .filter(best -> best.compareTo(Resources.accuracy(settings.minAccuracy())) < 0)
              .isPresent();
    }
    if (unreachable != floorUnreachable) {
      floorUnreachable = unreachable;
      String news =
          unreachable
              ? "no plan reaches the accuracy floor of %s, so switches run their best models"
              : "the accuracy floor of %s is within reach again";
      alerts.add(
          new Alert(
              Condition.FLOOR_UNREACHABLE,
              Optional.empty(),
              unreachable,
              news.formatted(settings.minAccuracy())));
    }
  }

  /** Nothing for a switch that was not in the fleet at the last {@link #plan}. */
  public Optional<Status> status(String switchName) {
    TrackedSwitch node = switches.get(switchName);
    if (node == null || node.resources == null) {
      return Optional.empty();
    }
    Shares shares =
        node.shares != null && node.resources.holds(node.shares)
            ? node.shares
            : node.resources.bestModel();
    OptionalDouble rate =
        node.latest == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(node.latest.packetsPerSecond());
    return Optional.of(
        new Status(shares, rate, node.resources.budgetUsed(shares, rate.orElse(0)), node.silent));
  }

  public boolean floorUnreachable() {
    return floorUnreachable;
  }

  public State state() {
    return new State(
        ImmutableMap.copyOf(Maps.transformValues(switches, TrackedSwitch::state)),
        floorUnreachable,
        settings);
  }
}
