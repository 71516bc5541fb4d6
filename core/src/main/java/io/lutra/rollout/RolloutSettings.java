package io.lutra.rollout;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.Doc;
import java.time.Duration;
import java.util.Optional;

/** How a candidate that passed the gate reaches the switches. */
public record RolloutSettings(
    @Doc(
            value =
                "`auto`; `manual`, where each candidate waits for `lutra approve`; or `advice`, where the job writes to no switch.",
            orElse = "auto")
        Mode mode,
    @Doc("The switch that tries a candidate first. With none, the one with most labelled traffic.")
        Optional<String> canary,
    @Doc(value = "The least time on the canary. Keep it above `labels.waitFor`.", orElse = "5m")
        Duration canaryFor,
    @Doc(value = "The canary is rolled back if it lacks the evidence by then.", orElse = "30m")
        Duration canaryTimeout,
    @Doc(value = "Labelled packets that the canary must see.", orElse = "500") int minEvidence,
    @Doc(value = "How far labelled accuracy may fall below the previous model's.", orElse = "0.03")
        double maxAccuracyLoss,
    @Doc(
            value = "How long the whole fleet is watched, with the same rollback rules.",
            orElse = "15m")
        Duration watchFor,
    @Doc(
            value = "The newest versions that the store keeps, besides those that are in use.",
            orElse = "20")
        int keepVersions) {

  public enum Mode {
    AUTO,
    MANUAL,
    ADVICE
  }

  public RolloutSettings {
    require(canaryFor.compareTo(canaryTimeout) < 0, "canaryTimeout must be longer than canaryFor");
    require(minEvidence >= 1, "minEvidence must be at least 1");
    require(maxAccuracyLoss >= 0 && maxAccuracyLoss <= 1, "maxAccuracyLoss must be from 0 to 1");
    require(keepVersions >= 2, "keepVersions must be at least 2");
  }
}
