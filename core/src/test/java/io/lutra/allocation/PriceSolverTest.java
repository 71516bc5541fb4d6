package io.lutra.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.allocation.Problem.Option;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceSolverTest {
  private static final Duration AMPLE = Duration.ofMinutes(10);

  /** Goes around {@link Allocator}, whose fallback would hide a bad plan. */
  private static Plan solve(Problem problem) {
    Plan plan = new PriceSolver().solve(problem, AMPLE);
    assertThat(PlanCheck.violation(problem, plan)).isEmpty();
    return plan;
  }

  @Test
  void agreesWithExhaustiveSearchOnPacketsAndAccuracy() {
    assertThat(compareWithExhaustiveSearch(1_500)).isGreaterThan(1_000);
  }

  @Test
  @Tag("extended")
  void agreesWithExhaustiveSearchOnManyMore() {
    assertThat(compareWithExhaustiveSearch(50_000)).isGreaterThan(30_000);
  }

  /** Returns how many problems had a plan that meets the floor. */
  private static int compareWithExhaustiveSearch(int problems) {
    int solvable = 0;
    for (int seed = 0; seed < problems; seed++) {
      Problem problem = Problems.small(seed);
      Plan plan = solve(problem);
      Optional<Exhaustive.Best> best = Exhaustive.solve(problem);
      if (best.isEmpty() || problem.everyModelIsBelowFloor()) {
        assertThat(plan.packets()).as("seed %d", seed).isEqualTo(GreedyPlan.of(problem).packets());
        assertThat(plan.floorMet()).as("seed %d", seed).isEqualTo(plan.inspected() == 0);
      } else {
        solvable++;
        assertThat(Exhaustive.Best.of(problem, plan)).as("seed %d", seed).isEqualTo(best.get());
        assertThat(plan.upperBound()).as("seed %d", seed).isEqualTo(plan.inspected());
      }
    }
    return solvable;
  }

  @Test
  void boundHoldsWhenTimeRunsOutAtOnce() {
    for (int seed = 0; seed < 300; seed++) {
      Problem problem = seed % 2 == 0 ? Problems.small(seed) : PaperProblems.mixedFleet(6, seed);
      Plan hasty = new PriceSolver().solve(problem, Duration.ZERO);
      assertThat(PlanCheck.violation(problem, hasty)).isEmpty();
      assertThat(hasty.upperBound()).isGreaterThanOrEqualTo(solve(problem).inspected());
    }
  }

  @Test
  void inspectsAtLeastWhatHighsFound() throws IOException {
    Path folder = SharedData.path("plans");
    List<String> answers = Files.readAllLines(folder.resolve("answers.csv"));
    assertThat(answers).hasSizeGreaterThan(1);
    for (String answer : answers.subList(1, answers.size())) {
      List<String> cells = List.of(answer.split(",", -1));
      Plan plan = solve(ProblemFile.read(folder.resolve(cells.get(0) + ".json")));
      assertThat(plan.inspected())
          .as(answer)
          .isBetween(Long.parseLong(cells.get(1)), Long.parseLong(cells.get(2)))
          .isEqualTo(plan.upperBound());
    }
  }

  @ParameterizedTest
  @CsvSource({"2,30,0", "4,30,0", "16,10,0", "128,3,1", "1024,2,1", "10000,1,1"})
  void provesThePaperFamiliesToThePacket(int switches, int seeds, long gap) {
    for (int seed = 0; seed < seeds; seed++) {
      for (Problem problem :
          List.of(
              PaperProblems.equalFleet(switches, 7919L * seed),
              PaperProblems.mixedFleet(switches, 7919L * seed))) {
        Plan plan = solve(problem);
        assertThat(plan.floorMet()).isTrue();
        assertThat(plan.upperBound() - plan.inspected()).isBetween(0L, gap);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4,4,1000000000,false",
    "1024,4,1000000000,false",
    "1024,12,1000000000,true",
    "1024,12,2000,true",
    "300,64,50000,false",
    "10000,6,100000000000,false"
  })
  void provesOtherFleetsWithinAThousandthOfAPercent(
      int switches, int models, long rate, boolean ownCosts) {
    Plan plan = solve(Problems.fleet(switches, models, rate, ownCosts, 1));
    assertThat(plan.floorMet()).isTrue();
    assertThat((double) plan.inspected()).isGreaterThan(0.99999 * (double) plan.upperBound());
  }

  @Test
  void modelsAllInLineStayWithinAHundredthOfAPercent() {
    for (int seed = 0; seed < 3; seed++) {
      Plan plan = solve(Problems.inLine(1_024, seed));
      assertThat(plan.floorMet()).isTrue();
      assertThat((double) plan.inspected()).isGreaterThan(0.9999 * (double) plan.upperBound());
    }
  }

  @Test
  void aSearchCutShortCanStillGiveTheMixThatItFound() {
    var random = new Random(1);
    for (int seed = 0; seed < 100; seed++) {
      Problem problem = Problems.fleet(20, 12, 1_000_000, true, seed);
      List<Curve> curves = new WholeUnits(problem, true).curves(random.nextInt(1, 40));
      for (int i = 0; i < curves.size(); i++) {
        Curve.Point point = curves.get(i).at(random.nextLong(curves.get(i).maxPackets + 1));
        long[] mix = curves.get(i).mixer.mix(point.packets(), point.margin());
        var alone =
            new Problem(
                problem.minAccuracy(), BigDecimal.ZERO, problem.switches().subList(i, i + 1));
        var found = Exhaustive.Best.of(alone, new Plan(new long[][] {mix}, 0, true));
        assertThat(found.inspected()).isEqualTo(point.packets());
        assertThat(found.margin()).isGreaterThanOrEqualTo(BigDecimal.valueOf(point.margin(), 4));
      }
    }
  }

  @Test
  void quietSwitchRunsItsBestModel() {
    Problem problem = PaperProblems.oneSwitch(PaperProblems.WITH_PRUNED, 90, 100, BigDecimal.ONE);
    assertThat(solve(problem).packets()[0]).containsExactly(100, 0, 0, 0, 0, 0);
  }

  @Test
  void minimumShareKeepsAWeakSwitchInspecting() {
    var strong = node("strong", 10, option("0.95", "0.001"));
    var weak = node("weak", 1_000, option("0.5", "0.001"));
    var middling = node("middling", 1_000, option("0.899", "0.001"));
    List<Problem.Switch> fleet = List.of(strong, middling, weak);
    var floor = new BigDecimal("0.9");

    assertThat(solve(new Problem(floor, BigDecimal.ZERO, fleet)).packets())
        .isEqualTo(new long[][] {{10}, {500}, {0}});
    assertThat(solve(new Problem(floor, new BigDecimal("0.001"), fleet)).packets())
        .isEqualTo(new long[][] {{10}, {100}, {1}});
  }

  @Test
  void keepsInspectingWithTheBestModelWhenNoneReachesTheFloor() {
    Plan plan =
        solve(PaperProblems.oneSwitch(PaperProblems.WITH_PRUNED, 99, 2_000, BigDecimal.ONE));
    assertThat(plan.floorMet()).isFalse();
    assertThat(plan.packets()[0]).containsExactly(1_216, 0, 0, 0, 0, 0);
  }

  @Test
  void digitsBeyondSixtyFourBitsStillCount() {
    var justTooSlow = node("s", 20, option("1", "0.1000000000000000000000001"));
    var exact = node("s", 5, option("0.95", "0"));
    var justTooWeak = node("t", 5, option("0.8499999999999999999999999", "0"));
    var floor = new BigDecimal("0.9");

    assertThat(solve(new Problem(floor, BigDecimal.ZERO, List.of(justTooSlow))).inspected())
        .isEqualTo(9);
    assertThat(solve(new Problem(floor, BigDecimal.ZERO, List.of(exact, justTooWeak))).inspected())
        .isEqualTo(9);
  }

  private static Option option(String accuracy, String seconds) {
    return new Option("m", new BigDecimal(accuracy), new BigDecimal(seconds));
  }

  private static Problem.Switch node(String name, long packets, Option option) {
    return new Problem.Switch(name, packets, BigDecimal.ONE, List.of(option));
  }
}
