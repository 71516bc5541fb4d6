package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Problems over the models that the pruning paper measures in its Table 3. */
public final class PaperProblems {
  /** Four networks pruned by 20% to 80%, then the dense ones with no and one hidden layer. */
  public static final List<Option> WITH_PRUNED =
      List.of(
          model("np20", "0.943", "0.000822"),
          model("np40", "0.9397", "0.000851"),
          model("np60", "0.9334", "0.00077"),
          model("np80", "0.8964", "0.00073"),
          model("fc0", "0.8868", "0.000578"),
          model("fc1", "0.9417", "0.000849"));

  public static final List<Option> DENSE = WITH_PRUNED.subList(4, 6);

  private PaperProblems() {}

  private static Option model(String name, String accuracy, String secondsPerPacket) {
    return new Option(name, new BigDecimal(accuracy), new BigDecimal(secondsPerPacket));
  }

  public static Problem oneSwitch(
      List<Option> models, int floorPercent, long packets, BigDecimal timeBudget) {
    return new Problem(
        BigDecimal.valueOf(floorPercent, 2),
        BigDecimal.ZERO,
        List.of(new Problem.Switch("s0", packets, timeBudget, models)));
  }

  /** Switches with whole budgets and the paper's 1,000 to 2,500 packets a second; floor 93%. */
  public static Problem equalFleet(int switches, long seed) {
    return fleet(switches, seed, "0.93", 1_000, 1_000);
  }

  /** Switches with budgets of 0.3 to 1 s and 50 to 2,500 packets a second; floor 92.5%. */
  public static Problem mixedFleet(int switches, long seed) {
    return fleet(switches, seed, "0.925", 50, 300);
  }

  private static Problem fleet(
      int switches, long seed, String floor, int leastPackets, int leastBudgetMillis) {
    var random = new Random(seed);
    return new Problem(
        new BigDecimal(floor),
        BigDecimal.ZERO,
        IntStream.range(0, switches)
            .mapToObj(
                i ->
                    new Problem.Switch(
                        "s" + i,
                        random.nextInt(leastPackets, 2_501),
                        BigDecimal.valueOf(random.nextInt(leastBudgetMillis, 1_001), 3),
                        WITH_PRUNED))
            .toList());
  }
}
