package io.lutra.control;

import io.lutra.allocation.AllocationSettings;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.learning.LearningSettings;
import io.lutra.rollout.RolloutSettings;
import java.time.Duration;
import java.util.List;

/** The part of the job's configuration that the controller acts on. */
public record ControlSettings(
    List<SwitchSpec> switches,
    Policy policy,
    AllocationSettings allocation,
    LearningSettings learning,
    RolloutSettings rollout,
    Duration alertWindow) {}
