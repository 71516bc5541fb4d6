package io.lutra.fleet;

import static io.lutra.input.BadInputException.require;
import static java.util.stream.Collectors.toUnmodifiableMap;

import io.lutra.input.Doc;
import io.lutra.input.Yaml;
import io.lutra.labels.Label;
import io.lutra.model.Catalogue;
import io.lutra.model.Scores;
import io.lutra.packet.Prefix;
import java.util.List;
import java.util.Map;

/** What switches do with their verdicts. */
public record Policy(
    @Doc("`forward`, `mark` or `drop`, by attack class. A class left out is forwarded.")
        Map<String, Action> actions,
    @Doc("Source hosts and prefixes that are never dropped or marked; at most 256.")
        List<Prefix> allow,
    @Doc(value = "Lets routing and management protocols be dropped too.", orElse = "false")
        boolean dropControlTraffic,
    @Doc(
            value = "Only a model with at most this false-alarm rate goes live or drops.",
            orElse = "0.01")
        double maxFalseAlarmRate,
    @Doc("What is mirrored.") Mirror mirror) {

  public static final int MAX_ALLOWED = 256;
  public static final Policy DEFAULT = Yaml.parse("{}", Policy.class);

  public enum Action {
    FORWARD,
    MARK,
    DROP
  }

  public record Mirror(
      @Doc(
              value = "Mirrors one in this many normal or uninspected packets; a power of two.",
              orElse = "16")
          int normalOneIn,
      @Doc(value = "Mirrors one in this many attack packets; a power of two.", orElse = "4")
          int attackOneIn,
      @Doc(value = "The most packets that a switch mirrors in a second.", orElse = "20000")
          int maxPacketsPerSecond) {
    public Mirror {
      for (int oneIn : new int[] {normalOneIn, attackOneIn}) {
        require(
            Integer.bitCount(oneIn) == 1 && oneIn >= 1 && oneIn <= 1 << 15,
            "a sampling rate must be a power of two from 1 to 32768, not %d",
            oneIn);
      }
      require(maxPacketsPerSecond > 0, "maxPacketsPerSecond must be above 0");
    }
  }

  public Policy {
    actions =
        actions.entrySet().stream()
            .collect(
                toUnmodifiableMap(
                    entry -> Label.canonicalClass(entry.getKey()), Map.Entry::getValue));
    allow = List.copyOf(allow);
    require(allow.size() <= MAX_ALLOWED, "allow holds at most %d prefixes", MAX_ALLOWED);
    require(
        actions.getOrDefault(Catalogue.NORMAL, Action.FORWARD) == Action.FORWARD,
        "normal traffic is always forwarded");
    require(
        maxFalseAlarmRate >= 0 && maxFalseAlarmRate <= 1, "maxFalseAlarmRate must be from 0 to 1");
  }

  /** What a model with these scores does with a class. One that may not drop forwards instead. */
  public Action actionFor(String className, Scores scores) {
    Action asked = actions.getOrDefault(className, Action.FORWARD);
    return asked == Action.DROP && !mayDrop(scores) ? Action.FORWARD : asked;
  }

  public boolean mayDrop(Scores scores) {
    return scores.falseAlarmRate() <= maxFalseAlarmRate;
  }
}
