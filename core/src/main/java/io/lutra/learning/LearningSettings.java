package io.lutra.learning;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.Doc;
import io.lutra.model.Catalogue;
import java.time.Duration;
import java.util.List;

/** When the job retrains, on what, and which candidates it accepts. */
public record LearningSettings(
    @Doc(value = "How often to retrain when nothing has drifted.", orElse = "30m") Duration every,
    @Doc(
            value =
                "The least time between retrains. It doubles after each refusal, up to `every`.",
            orElse = "1m")
        Duration minGap,
    @Doc("The layout's models to retrain. With none, all are. The default model always is.")
        List<String> models,
    @Doc("The training sample.") Sample sample,
    @Doc("What counts as drift.") DriftLimits drift,
    @Doc("What a candidate must show on held-out rows.") GateLimits gate) {

  public record Sample(
      @Doc(
              value = "Rows kept of each attack class. Four times as many normal rows are kept.",
              orElse = "10000")
          int rowsPerClass,
      @Doc(value = "The fewest training rows with which a class is learned.", orElse = "200")
          int minRowsPerClass,
      @Doc(
              value = "The largest share of a class's room that one source address fills.",
              orElse = "0.5")
          double maxSourceShare,
      @Doc(value = "A row this much older is half as likely to be kept.", orElse = "1h")
          Duration halfLife,
      @Doc(
              value =
                  "Time is cut in blocks this long. Flows that start in every fifth are held out.",
              orElse = "1s")
          Duration holdOutBlock) {
    public Sample {
      require(minRowsPerClass >= 10, "minRowsPerClass must be at least 10");
      require(
          maxSourceShare > 0 && maxSourceShare <= 1,
          "maxSourceShare must be above 0 and at most 1");
      require(
          rowsPerClass * maxSourceShare >= 2 * minRowsPerClass && rowsPerClass <= 1_000_000,
          "rowsPerClass must be at most 1000000, and let one source give twice minRowsPerClass");
      require(
          !halfLife.isZero() && !holdOutBlock.isZero(),
          "halfLife and holdOutBlock must be above 0");
    }

    int capacity(String className) {
      return className.equals(Catalogue.NORMAL) ? 4 * rowsPerClass : rowsPerClass;
    }
  }

  public record DriftLimits(
      @Doc(
              value =
                  "How far a class's recall on fresh labels may fall below the model's balanced accuracy.",
              orElse = "0.05")
          double recallDrop,
      @Doc(
              value = "The population stability index past which a feature has shifted.",
              orElse = "0.5")
          double featureShift,
      @Doc(
              value =
                  "Fresh labelled rows of a class in one test. A feature test takes 50 times as many.",
              orElse = "400")
          int rows) {
    public DriftLimits {
      require(recallDrop > 0 && featureShift > 0 && rows > 0, "each drift limit must be above 0");
    }
  }

  public record GateLimits(
      @Doc(value = "The least balanced accuracy of a default model.", orElse = "0.85")
          double minBalancedAccuracy,
      @Doc(value = "The least gain in balanced accuracy over the live model.", orElse = "0.001")
          double minGain,
      @Doc(value = "The most recall that a class may lose while its F1 falls too.", orElse = "0.02")
          double maxRecallLoss) {
    public GateLimits {
      for (double limit : new double[] {minBalancedAccuracy, minGain, maxRecallLoss}) {
        require(limit >= 0 && limit <= 1, "each gate limit must be from 0 to 1");
      }
    }
  }

  public LearningSettings {
    models = List.copyOf(models);
    require(!every.isZero(), "every must be above 0");
  }
}
