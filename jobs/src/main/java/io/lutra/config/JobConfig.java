package io.lutra.config;

import static io.lutra.input.BadInputException.require;

import io.lutra.allocation.AllocationSettings;
import io.lutra.control.ControlSettings;
import io.lutra.control.Fleet;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Doc;
import io.lutra.kafka.KafkaSettings;
import io.lutra.labels.LabelSettings;
import io.lutra.learning.LearningSettings;
import io.lutra.p4runtime.sink.SinkSettings;
import io.lutra.rollout.RolloutSettings;
import io.lutra.training.TrainingSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The job's one YAML file. */
public record JobConfig(
    @Doc(
            value = "The Flink job's name. Switches know their writer by it, so keep it.",
            orElse = "lutra")
        String name,
    @Doc("How to reach Kafka.") KafkaSettings kafka,
    @Doc("Where models come from and are kept.") Models models,
    @Doc("The switches. `lutra switches` adds and removes them while the job runs.")
        List<SwitchSpec> switches,
    @Doc("What switches do with their verdicts.") Policy policy,
    @Doc("How records are read.") Input input,
    @Doc("How each switch's time is shared among its models.") AllocationSettings allocation,
    @Doc("How labels are read and joined to packets.") LabelSettings labels,
    @Doc("When the job retrains, on what, and which candidates it accepts.")
        LearningSettings learning,
    @Doc("How models are trained.") TrainingSettings training,
    @Doc("How a candidate reaches the switches.") RolloutSettings rollout,
    @Doc("How the job writes to switches.") SinkSettings sink,
    @Doc(
            value = "Detections are added up for this long before they go to the alerts topic.",
            orElse = "10s")
        Duration alertWindow,
    @Doc("Flink options for this job, such as `parallelism.default`.") Map<String, String> flink) {

  public record Models(
      @Doc("The model store: a folder on any Flink file system, which every TaskManager can reach.")
          String store,
      @Doc("A folder from `lutra train`. It goes live if the store has no live models.")
          Optional<String> initial,
      @Doc("A layout file. With none, the layout is that of `initial`, or else the default one.")
          Optional<String> layout) {}

  public record Input(
      @Doc(value = "The length of a rate window.", orElse = "1s") Duration window,
      @Doc(value = "How far out of order the records of one partition may be.", orElse = "100ms")
          Duration outOfOrder,
      @Doc(value = "A partition that is silent for this long holds back no window.", orElse = "2s")
          Duration idleAfter,
      @Doc(value = "A record dated further ahead than this is refused.", orElse = "10s")
          Duration maxClockSkew,
      @Doc(value = "How far back in the topics a job with no checkpoint starts.", orElse = "1h")
          Duration lookBack,
      @Doc(value = "A larger record is refused.", orElse = "1048576") int maxRecordBytes,
      @Doc(
              value =
                  "The most switches outside this file for which one parallel instance keeps rates or counters. Counters take 1 MB a switch.",
              orElse = "256")
          int maxUnlistedSwitches,
      @Doc(
              value = "Ends the job after the records that the topics held at its start.",
              orElse = "false")
          boolean stopAtEnd) {
    public Input {
      require(window.toMillis() >= 100, "window must be at least 100ms");
      require(!idleAfter.isZero(), "idleAfter must be above 0");
      require(
          maxRecordBytes >= 1 << 17, "maxRecordBytes must be at least 131072, the size of a batch");
      require(maxUnlistedSwitches >= 0, "maxUnlistedSwitches must not be negative");
    }
  }

  public JobConfig {
    require(
        name.matches("[A-Za-z0-9._-]{1,63}"),
        "name must be up to 63 letters, digits, dots, dashes and underscores");
    switches = List.copyOf(switches);
    flink = Map.copyOf(flink);
    Fleet.requireDistinct(switches);
    require(
        input.window().multipliedBy(2).compareTo(allocation.staleAfter()) <= 0,
        "allocation.staleAfter must be at least twice input.window, or every window is stale");
  }

  public ControlSettings control() {
    return new ControlSettings(switches, policy, allocation, learning, rollout, alertWindow);
  }
}
