package io.lutra.training;

import java.util.SplittableRandom;

/** What the parts of one model's training share. */
record Run(
    Engine engine,
    Split split,
    double maxFalseAlarmRate,
    SplittableRandom random,
    Progress progress) {}
