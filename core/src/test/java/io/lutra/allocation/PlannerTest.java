package io.lutra.allocation;

import static io.lutra.allocation.Fleets.BEST;
import static io.lutra.allocation.Fleets.COSTS;
import static io.lutra.allocation.Fleets.FAST;
import static io.lutra.allocation.Fleets.member;
import static io.lutra.allocation.Fleets.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.lutra.allocation.PlanUpdate.Alert;
import io.lutra.allocation.PlanUpdate.Condition;
import io.lutra.allocation.PlanUpdate.Reason;
import io.lutra.fleet.Shares;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.rates.Origin;
import io.lutra.rates.SwitchRate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final AllocationSettings SETTINGS =
      Yaml.parse("solverTimeLimit: 10m", AllocationSettings.class);

  private Planner planner = new Planner(SETTINGS, Planner.State.EMPTY);
  private List<Member> fleet = List.of(member("a"));
  private long now = 1_800_000_000_000L;

  /** One second passes, in which the fleet's first switches have these rates. */
  private PlanUpdate second(double... rates) {
    now += 1_000;
    for (int i = 0; i < rates.length; i++) {
      planner.observe(rate(fleet.get(i).spec().name(), now, rates[i]));
    }
    return planner.plan(now, fleet);
  }

  private static SwitchRate rate(String name, long endMillis, double rate) {
    return new SwitchRate(name, endMillis - 1_000, endMillis, (long) rate, rate, Origin.COUNTERS);
  }

  private Planner.Status status(String name) {
    return planner.status(name).orElseThrow();
  }

  private Planner restored(AllocationSettings settings) {
    return new Planner(settings, Json.read(Json.bytes(planner.state()), Planner.State.class));
  }

  @Test
  void runsTheBestModelUntilARateIsKnownAndWhileItIsLow() {
    assertThat(second().changes().get("a").shares()).isEqualTo(Shares.allTo("best"));
    assertThat(second(0).changes()).isEmpty();
    assertThat(second(500).changes()).isEmpty();
    assertThat(status("a").budgetUsed()).isCloseTo(0.5, within(1e-9));
  }

  @Test
  void aRiseIsPlannedAtOnceWithHeadroom() {
    second(500);
    PlanUpdate.Change change = second(1_000).changes().get("a");

    assertThat(change.reason()).isEqualTo(Reason.RATE_ROSE);
    assertThat(change.packetsPerSecond()).hasValue(1_000);
    assertThat(change.shares().inspectedFraction()).isEqualTo(1);
    assertThat(change.shares().fraction("best")).isCloseTo(0.7917, within(0.001));
    assertThat(status("a").budgetUsed()).isCloseTo(1 / 1.2, within(0.001));
  }

  @Test
  void aFallWaitsOnlyForTheHoldAfterAChange() {
    second(3_000);
    assertThat(second(500).changes()).isEmpty();
    assertThat(second(500).changes()).isEmpty();
    assertThat(second(500).changes().get("a").reason()).isEqualTo(Reason.RATE_FELL);

    IntStream.range(0, 5).forEach(i -> second(3_000));
    assertThat(second(500).changes()).containsOnlyKeys("a");
  }

  @Test
  void aSlightFallHasToLast() {
    IntStream.range(0, 5).forEach(i -> second(1_500));
    for (int i = 0; i < 3; i++) {
      assertThat(second(1_100).changes()).isEmpty();
    }
    assertThat(second(1_100).changes()).containsOnlyKeys("a");
  }

  @Test
  void onOffTrafficDoesNotFlap() {
    second(3_000);
    for (int i = 1; i < 60; i++) {
      assertThat(second(i % 3 == 0 ? 3_000 : 100).changes()).isEmpty();
    }
  }

  @Test
  void steadyNoisyTrafficCausesNoSolve() {
    fleet = List.of(member("a"), member("b"));
    var random = new Random(1);
    for (int i = 0; i < 600; i++) {
      PlanUpdate update =
          second(2_000 * random.nextDouble(0.92, 1.08), 9_000 * random.nextDouble(0.92, 1.08));
      assertThat(update.solve().isPresent()).isEqualTo(i == 0);
    }
  }

  @Test
  void aStepAtOneOfManySwitchesWritesFew() {
    fleet = IntStream.range(0, 500).mapToObj(i -> member("s" + i)).toList();
    var random = new Random(2);
    double[] rates = random.doubles(500, 100, 4_000).toArray();
    second(rates);
    for (int step = 0; step < 10; step++) {
      rates[random.nextInt(500)] += 2_000;
      assertThat(second(rates).changes()).hasSizeBetween(1, 5);
    }
  }

  @Test
  void aBacklogChangesNothingUntilItsWindowsAreFresh() {
    var found = new Shares(Map.of("fast", 1_000));
    planner.adopt("a", found);
    for (long end = now - 3_600_000; end < now - 15_000; end += 1_000) {
      planner.observe(rate("a", end, (double) (end % 7_000)));
      assertThat(planner.plan(now, fleet).changes()).isEmpty();
    }
    assertThat(status("a").shares()).isEqualTo(found);
    assertThat(second(100).changes().get("a").shares()).isEqualTo(Shares.allTo("best"));
  }

  @Test
  void adoptedSharesWaitForTheirModelsAndGiveWayIfThoseAreOthers() {
    fleet = List.of(member("a", COSTS), member("b", COSTS));
    planner.adopt("a", Shares.allTo("fast"));
    planner.adopt("b", Shares.allTo("retired"));
    assertThat(second().changes()).isEmpty();
    assertThat(status("a").shares()).isEqualTo(Shares.NONE);

    fleet = List.of(member("a"), member("b"));
    assertThat(second().changes()).containsOnlyKeys("b");
    assertThat(status("a").shares()).isEqualTo(Shares.allTo("fast"));
    assertThat(status("b").shares()).isEqualTo(Shares.allTo("best"));
  }

  @Test
  void aSilentSwitchKeepsItsPlanAndIsFlaggedOnce() {
    fleet = List.of(member("a"), member("b"));
    second(100, 3_000);
    Shares last = status("b").shares();
    List<Alert> alerts =
        IntStream.range(0, 60).boxed().flatMap(i -> second(100).alerts().stream()).toList();

    assertThat(alerts)
        .extracting(Alert::condition, alert -> alert.switchName().orElseThrow(), Alert::raised)
        .containsExactly(tuple(Condition.SILENT, "b", true));
    assertThat(second(900).changes()).doesNotContainKey("b");
    assertThat(status("b").shares()).isEqualTo(last);
    assertThat(status("b").silent()).isTrue();
    assertThat(second(900, 3_000).alerts()).extracting(Alert::raised).containsExactly(false);
  }

  @Test
  void aSwitchThatLeavesTakesItsSurplusAlong() {
    fleet = List.of(member("a"), member("b"));
    second(4_000, 800);
    double helped = status("a").shares().fraction("fast");

    fleet = fleet.subList(0, 1);
    assertThat(second(4_000).changes().get("a").reason()).isEqualTo(Reason.FLEET_CHANGED);
    assertThat(status("a").shares().fraction("fast")).isLessThan(helped);
    assertThat(planner.state().switches()).containsOnlyKeys("a");
  }

  @Test
  void aLineRateSwitchRunsItsBestModelAndStaysOutOfTheAverage() {
    second(4_000);
    fleet = List.of(fleet.get(0), member("t", "lineRate: true", FAST, BEST));
    assertThat(second(4_000, 1e9).changes()).containsOnlyKeys("t");
    assertThat(status("t").shares()).isEqualTo(Shares.allTo("best"));
  }

  @Test
  void alertsWhileNoModelReachesTheFloor() {
    fleet = List.of(member("a", COSTS, FAST, model("best", 0.88)));
    assertThat(second().alerts())
        .extracting(Alert::condition, Alert::raised)
        .containsExactly(tuple(Condition.FLOOR_UNREACHABLE, true));
    assertThat(second(2_000).alerts()).isEmpty();
    assertThat(status("a").shares().draws()).containsOnlyKeys("best");

    fleet = List.of(member("a"));
    PlanUpdate update = second(2_000);
    assertThat(update.alerts()).extracting(Alert::raised).containsExactly(false);
    assertThat(update.changes().get("a").reason()).isEqualTo(Reason.RESOURCES_CHANGED);
  }

  @Test
  void alertsWhenForwardingAloneTakesTheBudget() {
    assertThat(second(60_000).alerts())
        .extracting(Alert::condition, Alert::raised)
        .containsExactly(tuple(Condition.BLIND, true));
    fleet = List.of(member("a", COSTS));
    assertThat(second(60_000).alerts()).extracting(Alert::raised).containsExactly(false);
  }

  @Test
  void aRestartSolvesAgainOnlyIfTheSettingsChanged() {
    second(3_000);
    planner = restored(SETTINGS);
    assertThat(second(3_000)).isEqualTo(PlanUpdate.NOTHING);

    planner = restored(SETTINGS.withMinAccuracy(0.8));
    assertThat(second(3_000).changes().get("a").reason()).isEqualTo(Reason.SETTINGS_CHANGED);
  }

  @Test
  void estimatesAnUnmeasuredCostFromTheMeasuredOnes() {
    Member partly = member("a", "costs: {fast: 0.0003, uninspected: 0.0001}", FAST, BEST);
    Member unmeasured = member("a", "costs: {}", FAST, BEST);
    assertThat(CostEstimates.secondsPerPacket(BEST.model().shape(), partly))
        .isCloseTo(0.0003, within(1e-12));
    assertThat(CostEstimates.secondsPerPacket(BEST.model().shape(), unmeasured)).isEqualTo(2e-6);
  }

  @Property(tries = 25, seed = "5")
  void sharesKeepBudgetsAndTheFloorAcrossRestarts(@ForAll long seed) {
    var random = new Random(seed);
    planner = new Planner(SETTINGS, Planner.State.EMPTY);
    Member[] members = new Member[4];
    double[] rates = new double[members.length];
    for (int step = 0; step < 30; step++) {
      for (int i = 0; i < members.length; i++) {
        if (step == 0 || random.nextInt(10) == 0) {
          var canary = model("best", random.nextDouble(0.92, 1));
          members[i] =
              random.nextBoolean()
                  ? member("s" + i, COSTS, FAST, canary)
                  : member("s" + i, COSTS + ", timeBudget: 0.7", canary);
        }
        if (step == 0 || random.nextInt(4) == 0) {
          rates[i] = Math.pow(10, random.nextDouble(0, 3.8));
        }
      }
      fleet = List.of(members);
      Planner twin = restored(SETTINGS);
      for (int i = 0; i < members.length; i++) {
        twin.observe(rate("s" + i, now + 1_000, rates[i]));
      }
      assertThat(second(rates).changes()).isEqualTo(twin.plan(now, fleet).changes());

      double surplus = 0;
      for (Member member : members) {
        String name = member.spec().name();
        Resources resources = Resources.of(member);
        assertThat(resources.holds(status(name).shares())).isTrue();
        assertThat(status(name).budgetUsed()).isLessThanOrEqualTo(1 + 1e-9);
        assertThat(status(name).shares().inspectedFraction()).isGreaterThan(0.048);
        double planned = Math.ceil(1.2 * planner.state().switches().get(name).plannedRate());
        surplus += planned * resources.surplus(status(name).shares(), SETTINGS.minAccuracy());
      }
      assertThat(surplus).isGreaterThanOrEqualTo(0);
    }
  }
}
