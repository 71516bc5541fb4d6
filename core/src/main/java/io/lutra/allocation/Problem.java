package io.lutra.allocation;

import static io.lutra.input.BadInputException.require;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Inspect as many packets as the switches' time allows, with a mean accuracy of at least {@code
 * minAccuracy}: equations 9 to 14 of the pruning paper, with a budget and models for each switch.
 *
 * @param minShare the least fraction of its packets that a switch inspects, if it can afford to
 */
public record Problem(BigDecimal minAccuracy, BigDecimal minShare, List<Switch> switches) {
  public static final long MAX_PACKETS = 100_000_000_000L;
  public static final int MAX_MODELS = 64;
  public static final int MAX_SWITCHES = 100_000;
  private static final int MAX_DECIMALS = 40;

  /** A model as one switch runs it. */
  public record Option(String name, BigDecimal accuracy, BigDecimal secondsPerPacket) {
    public Option {
      requireFraction("accuracy", accuracy);
      requireFraction("secondsPerPacket", secondsPerPacket);
    }
  }

  /**
   * @param packets those that arrive in a second
   * @param timeBudget the seconds in each second that it may spend on them
   */
  public record Switch(String name, long packets, BigDecimal timeBudget, List<Option> options) {
    public Switch {
      require(
          packets >= 0 && packets <= MAX_PACKETS,
          "packetsPerSecond must be from 0 to %,d, not %d",
          MAX_PACKETS,
          packets);
      requireFraction("timeBudget", timeBudget);
      require(options.size() <= MAX_MODELS, "a switch holds at most %d models", MAX_MODELS);
      options = List.copyOf(options);
    }

    /** The most packets that it can inspect, which its cheapest model does. */
    long capacity() {
      return options.stream().mapToLong(this::affordable).max().orElse(0);
    }

    /** The most packets that it can inspect with one model. */
    long affordable(Option option) {
      BigDecimal cost = option.secondsPerPacket();
      return cost.multiply(BigDecimal.valueOf(packets)).compareTo(timeBudget) <= 0
          ? packets
          : timeBudget.divide(cost, 0, RoundingMode.FLOOR).longValueExact();
    }
  }

  public Problem {
    requireFraction("minAccuracy", minAccuracy);
    requireFraction("minShare", minShare);
    require(switches.size() <= MAX_SWITCHES, "a problem has at most %,d switches", MAX_SWITCHES);
    switches = List.copyOf(switches);
  }

  /** The packets that arrive in a second, at all switches. */
  public long offered() {
    return switches.stream().mapToLong(Switch::packets).sum();
  }

  /** The most packets that the switches could inspect if accuracy did not matter. */
  long capacity() {
    return switches.stream().mapToLong(Switch::capacity).sum();
  }

  boolean everyModelIsBelowFloor() {
    return switches.stream()
        .flatMap(node -> node.options().stream())
        .allMatch(option -> option.accuracy().compareTo(minAccuracy) < 0);
  }

  /** The fewest packets that a switch must inspect. */
  long minPackets(Switch node) {
    if (minShare.signum() == 0) {
      return 0;
    }
    BigDecimal share = minShare.multiply(BigDecimal.valueOf(node.packets()));
    return Math.min(node.capacity(), share.setScale(0, RoundingMode.CEILING).longValueExact());
  }

  private static void requireFraction(String name, BigDecimal value) {
    require(
        value.signum() >= 0 && value.compareTo(BigDecimal.ONE) <= 0,
        "%s must be from 0 to 1, not %s",
        name,
        value);
    require(
        Math.abs(value.scale()) <= MAX_DECIMALS,
        "%s has more than %d decimals",
        name,
        MAX_DECIMALS);
  }
}
