package io.lutra.training;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.Doc;
import io.lutra.input.Yaml;
import java.util.List;

/** How models are trained. */
public record TrainingSettings(
    @Doc(
            value = "How cascades are trained: `lutra`, or `paper` for the LUT paper's recipe.",
            orElse = "lutra")
        Recipe recipe,
    @Doc(value = "The share of the data that is kept out of training, to score on.", orElse = "0.1")
        double holdOut,
    @Doc("Lutra's recipe for cascades.") Lutra lutra,
    @Doc("The LUT paper's recipe for cascades.") LutPaper lutPaper,
    @Doc("The pruning paper's recipe, which trains every integer network.")
        PruningPaper pruningPaper) {

  public static final TrainingSettings DEFAULT = Yaml.parse("{}", TrainingSettings.class);

  public enum Recipe {
    LUTRA,
    PAPER
  }

  public TrainingSettings {
    require(holdOut >= 0 && holdOut <= 0.5, "holdOut must be from 0 to 0.5, not %s", holdOut);
  }

  public record Lutra(
      @Doc(value = "The hidden layers of the network behind each table.", orElse = "[48]")
          List<Integer> hidden,
      @Doc(
              value =
                  "Gradient steps before the codes are chosen; each later phase takes half as many.",
              orElse = "400")
          int steps,
      @Doc(value = "Distinct rows in a step.", orElse = "512") int batchRows,
      @Doc(value = "Adam's highest learning rate.", orElse = "0.01") double learningRate,
      @Doc(value = "How many missed attack packets one false alarm is worth.", orElse = "1.3")
          double falseAlarmCost,
      @Doc(
              value =
                  "The weight of rows varied to mimic a busier network, against 1 for the real ones.",
              orElse = "0.6")
          double variations) {
    public Lutra {
      hidden = checkLayers(hidden);
      checkSchedule("steps", steps, batchRows, learningRate);
      require(
          falseAlarmCost > 0 && falseAlarmCost <= 1000,
          "falseAlarmCost must be above 0 and at most 1000");
      require(variations >= 0 && variations <= 10, "variations must be from 0 to 10");
    }
  }

  public record LutPaper(
      @Doc(value = "The hidden layers of the network behind each table.", orElse = "[256, 128, 32]")
          List<Integer> hidden,
      @Doc(value = "Passes over the data.", orElse = "50") int epochs,
      @Doc(
              value = "The most rows in one pass; larger data is sampled afresh for each.",
              orElse = "4096")
          int epochRows,
      @Doc(value = "Rows in a step.", orElse = "256") int batchRows,
      @Doc(value = "Adam's learning rate.", orElse = "0.001") double learningRate,
      @Doc(
              value = "How values become codes: `linear`, `log`, `quantile` or `learned`.",
              orElse = "log")
          Scaling scaling,
      @Doc(
              value = "`train --models all` adds a cascade for each of these feature counts.",
              orElse = "[2, 6, 8]")
          List<Integer> features,
      @Doc(value = "The width of those cascades' codes.", orElse = "4") int bits,
      @Doc(value = "The inputs of each of those cascades' tables.", orElse = "2") int fanIn) {
    public LutPaper {
      hidden = checkLayers(hidden);
      features = List.copyOf(features);
      checkSchedule("epochs", epochs, batchRows, learningRate);
      require(epochRows >= 1, "epochRows must be at least 1");
      require(features.stream().allMatch(count -> count >= 1), "features must each be at least 1");
      require(bits >= 1 && bits <= 8, "bits must be from 1 to 8, not %d", bits);
      require(fanIn >= 2, "fanIn must be at least 2, not %d", fanIn);
    }
  }

  public record PruningPaper(
      @Doc(
              value = "Training stops after this many epochs with no better held-out accuracy.",
              orElse = "20")
          int patience,
      @Doc(value = "The most passes over the data in each phase.", orElse = "200") int epochs,
      @Doc(
              value = "The most rows in one pass; larger data is sampled afresh for each.",
              orElse = "4096")
          int epochRows,
      @Doc(value = "Rows in a step.", orElse = "256") int batchRows,
      @Doc(value = "Adam's learning rate.", orElse = "0.03") double learningRate,
      @Doc(
              value = "How values become codes: `linear`, `log`, `quantile` or `learned`.",
              orElse = "log")
          Scaling scaling,
      @Doc(value = "The inputs of the networks that `train --models all` adds.", orElse = "6")
          int features,
      @Doc(value = "Their hidden units.", orElse = "10") int hidden,
      @Doc(value = "Their pruning rates.", orElse = "[0.2, 0.4, 0.6, 0.8]") List<Double> rates,
      @Doc(value = "The fraction bits of their fixed point.", orElse = "8") int fractionBits) {
    public PruningPaper {
      rates = List.copyOf(rates);
      checkSchedule("epochs", epochs, batchRows, learningRate);
      require(
          patience >= 1 && epochRows >= 1 && features >= 1,
          "patience, epochRows and features must be at least 1");
      require(hidden >= 1 && hidden <= 256, "hidden must be from 1 to 256, not %d", hidden);
      require(
          rates.stream().allMatch(rate -> rate > 0 && rate < 1), "rates must lie between 0 and 1");
      require(fractionBits >= 1 && fractionBits <= 12, "fractionBits must be from 1 to 12");
    }
  }

  private static List<Integer> checkLayers(List<Integer> hidden) {
    require(
        hidden.stream().allMatch(units -> units != null && units >= 1 && units <= 4096),
        "a hidden layer has from 1 to 4096 units");
    return List.copyOf(hidden);
  }

  private static void checkSchedule(String unit, int length, int batchRows, double learningRate) {
    require(length >= 1 && length <= 100_000, "%s must be from 1 to 100000, not %d", unit, length);
    require(batchRows >= 1 && batchRows <= 65_536, "batchRows must be from 1 to 65536");
    require(learningRate > 0 && learningRate <= 1, "learningRate must be above 0 and at most 1");
  }
}
