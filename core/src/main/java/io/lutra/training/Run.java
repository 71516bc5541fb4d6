package io.lutra.training;

import java.util.SplittableRandom;
import java.util.function.Function;

/** What the parts of one model's training share. */
record Run(
    Engine engine,
    Split split,
    double maxFalseAlarmRate,
    SplittableRandom random,
    Progress progress) {
  /** Does some training, and then frees its native memory. */
  static <T> T perform(
      Split split, double maxFalseAlarmRate, long seed, Progress progress, Function<Run, T> work) {
    Engine.stopIfInterrupted();
    try (var engine = new Engine()) {
      return work.apply(
          new Run(engine, split, maxFalseAlarmRate, new SplittableRandom(seed), progress));
    }
  }
}
