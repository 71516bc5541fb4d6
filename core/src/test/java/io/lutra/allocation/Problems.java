package io.lutra.allocation;

import io.lutra.allocation.Problem.Option;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded problems. */
final class Problems {
  private Problems() {}

  /**
   * Few enough packets for exhaustive search. Coarse grains give ties and free models, and the
   * finest gives budgets near 10^9 units.
   */
  static Problem small(long seed) {
    var random = new Random(seed * 0x9E3779B97F4A7C15L);
    int timeDecimals = new int[] {2, 3, 9, 17}[random.nextInt(4)];
    int accuracyDecimals = new int[] {1, 2, 4, 15}[random.nextInt(4)];
    List<Option> models = new ArrayList<>();
    for (int j = random.nextInt(1, 6); j > 0; j--) {
      double size = random.nextDouble();
      double accuracy = 0.5 + 0.4 * size + 0.1 * random.nextDouble();
      models.add(
          new Option(
              "m" + j, decimal(accuracy, accuracyDecimals), decimal(0.2 * size, timeDecimals)));
    }
    List<Problem.Switch> switches = new ArrayList<>();
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      boolean all = random.nextBoolean();
      switches.add(
          new Problem.Switch(
              "s" + i,
              random.nextInt(15),
              decimal(Math.min(1, 1.2 * random.nextDouble()), timeDecimals),
              models.stream().filter(model -> all || random.nextBoolean()).toList()));
    }
    double floor = models.stream().mapToDouble(m -> m.accuracy().doubleValue()).average().orElse(0);
    return new Problem(
        decimal(Math.min(1, floor + random.nextDouble(-0.05, 0.1)), accuracyDecimals),
        decimal(random.nextInt(4) == 0 ? random.nextDouble() : 0, 2),
        switches);
  }

  /**
   * A fleet whose floor and budgets both bind.
   *
   * @param ownCosts whether each switch has its own speed, and its own part of the models
   */
  static Problem fleet(int count, int modelCount, long rate, boolean ownCosts, long seed) {
    var random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Option> models = new ArrayList<>();
    for (int j = 0; j < modelCount; j++) {
      double size = (j + random.nextDouble()) / modelCount;
      double accuracy = 0.8 + 0.18 * Math.sqrt(size) + 0.01 * random.nextDouble();
      models.add(new Option("m" + j, decimal(accuracy, 4), cost((0.5 + 2 * size) / (double) rate)));
    }
    List<Problem.Switch> switches = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Option> held = new ArrayList<>();
      for (Option model : models) {
        if (!ownCosts) {
          held.add(model);
        } else if (random.nextInt(5) > 0) {
          double seconds = model.secondsPerPacket().doubleValue() * random.nextDouble(0.9, 1.1);
          held.add(new Option(model.name(), model.accuracy(), cost(seconds)));
        }
      }
      switches.add(
          new Problem.Switch(
              "s" + i,
              random.nextLong(rate / 20, rate + 1),
              decimal(random.nextDouble(0.3, 1), 3),
              held));
    }
    return new Problem(decimal(random.nextDouble(0.92, 0.95), 3), BigDecimal.ZERO, switches);
  }

  /** Accuracy is linear in cost, so that no mix can be ruled out early. */
  static Problem inLine(int count, long seed) {
    var random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Option> models = new ArrayList<>();
    for (int j = 0; j < 8; j++) {
      long micros = 300 + 90L * j + random.nextInt(90);
      models.add(
          new Option(
              "m" + j, BigDecimal.valueOf(85_000 + 12 * micros, 5), BigDecimal.valueOf(micros, 6)));
    }
    return new Problem(
        new BigDecimal("0.94"),
        BigDecimal.ZERO,
        PaperProblems.mixedFleet(count, seed).switches().stream()
            .map(node -> new Problem.Switch(node.name(), node.packets(), node.timeBudget(), models))
            .toList());
  }

  private static BigDecimal cost(double seconds) {
    return new BigDecimal(seconds, new MathContext(4));
  }

  private static BigDecimal decimal(double value, int decimals) {
    return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals);
  }
}
