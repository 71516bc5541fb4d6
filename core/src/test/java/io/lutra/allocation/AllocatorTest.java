package io.lutra.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocatorTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);
  private static final Problem DENSE =
      new Problem(
          new BigDecimal("0.93"),
          new BigDecimal("0.1"),
          List.of(new Problem.Switch("s0", 1_319, BigDecimal.ONE, PaperProblems.DENSE)));

  @ParameterizedTest
  @CsvSource({
    "0, 1178, 2000, overruns its time budget",
    "1000, 320, 2000, packets that it does not receive",
    "-1, 500, 2000, packets that it does not receive",
    "270, 993, 2000, below the floor",
    "0, 131, 2000, minimum share",
    "269, 994, 1262, upper bound"
  })
  void replacesABadPlanWithAGreedyOne(long cheap, long dear, long bound, String fault) {
    var bad = new Plan(new long[][] {{cheap, dear}}, bound, true);
    assertThat(PlanCheck.violation(DENSE, bad).orElseThrow()).contains(fault);

    Plan plan = new Allocator((problem, limit) -> bad).allocate(DENSE, AMPLE);

    assertThat(plan.packets()[0]).containsExactly(0, 1_177);
    assertThat(plan.floorMet()).isTrue();
  }

  @Test
  void doesNotBelieveAFalseClaimThatNoPlanExists() {
    Solver pessimist = (problem, limit) -> new Plan(new long[][] {{1_319, 0}}, 1_319, false);
    Plan plan = new Allocator(pessimist).allocate(DENSE, AMPLE);
    assertThat(plan.floorMet()).isTrue();
    assertThat(plan.inspected()).isEqualTo(1_177);
  }

  @Test
  void plansPassTheCheckWithOneMillisecond() {
    for (Solver solver : List.of(new PriceSolver(), new IlpSolver())) {
      Problem problem = PaperProblems.mixedFleet(16, 1);
      Plan plan = new Allocator(solver).allocate(problem, Duration.ofMillis(1));
      assertThat(PlanCheck.violation(problem, plan)).isEmpty();
      assertThat(plan.floorMet()).isTrue();
      assertThat(plan.inspected()).isPositive();
    }
  }

  @Test
  void ojAlgoAgreesOnOneSwitch() {
    for (int floor = 89; floor <= 94; floor++) {
      for (List<Problem.Option> models : List.of(PaperProblems.WITH_PRUNED, PaperProblems.DENSE)) {
        Problem problem = PaperProblems.oneSwitch(models, floor, 1_319, new BigDecimal("0.9"));
        assertThat(new Allocator(new IlpSolver()).allocate(problem, AMPLE).inspected())
            .isEqualTo(new Allocator().allocate(problem, AMPLE).inspected());
      }
    }
  }
}
