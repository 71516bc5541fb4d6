package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.input.Yaml;
import io.lutra.model.CascadeShape;
import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.Scores;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Runs each paper's experiment beside Lutra's recipe. A paper's scaling and learning rate, which it
 * does not state, are tuned on rows held out of the training data. The test rows only score.
 */
public final class Reproduction {
  private static final List<Scaling> SCALINGS =
      List.of(Scaling.LINEAR, Scaling.LOG, Scaling.QUANTILE);
  private static final List<Integer> BITS = List.of(4, 6, 8);
  private static final List<Double> LUT_RATES = List.of(0.001, 0.0003, 0.003);
  private static final List<Double> PRUNING_RATES = List.of(0.03, 0.01, 0.1);
  private static final double VALIDATION_SHARE = 0.2;

  /** Neither paper sets a threshold, so no model here has one. */
  private static final double NO_LIMIT = 1;

  /**
   * @param size table entries for a cascade, and multiplications for the others
   */
  public record Result(String model, int tables, int bits, long size, Scores scores) {
    static Result of(Model model, Dataset test) {
      Scores scores = test.confusion(model).scores();
      if (model.shape() instanceof CascadeShape shape) {
        int tables = shape.tables().size();
        long size = model.tableEntries();
        return new Result(model.name(), tables, shape.inputs().get(0).bits(), size, scores);
      }
      return new Result(model.name(), 0, 0, ((IntegerNetwork) model).shape().connections(), scores);
    }
  }

  /** One table or panel of a paper, with the settings that tuning chose. */
  public record Experiment(String title, Tuning tuning, List<Result> paper, Result lutra) {}

  public record Tuning(Scaling scaling, double learningRate) {
    @Override
    public String toString() {
      return scaling.name().toLowerCase(Locale.ROOT)
          + " scaling, learning rate "
          + BigDecimal.valueOf(learningRate).stripTrailingZeros().toPlainString();
    }
  }

  private final Split split;
  private final Dataset test;
  private final long seed;
  private final Progress progress;
  private final Consumer<String> log;

  public Reproduction(
      Dataset training, Dataset test, long seed, Progress progress, Consumer<String> log) {
    this.log = log;
    this.split = Split.of(training, VALIDATION_SHARE, seed);
    this.test = test;
    this.seed = seed;
    this.progress = progress;
  }

  /** The pruning paper's Table 3. Its Figure 5 is the curve of "pruned80" that progress hears. */
  public Experiment pruningPaper(String title) {
    int classes = test.classes().size();

    Tuning best =
        tune(
            PRUNING_RATES,
            tuning -> {
              var papers =
                  new PaperModels(settings("pruningPaper", tuning, "rates: []"), split.training());
              return validated(run(Progress.SILENT, run -> papers.networks(run, classes)).get(1))
                  .accuracy();
            });
    TrainingSettings tuned = settings("pruningPaper", best, "");
    var papers = new PaperModels(tuned, split.training());
    List<Result> results = new ArrayList<>();
    run(progress, run -> papers.networks(run, classes))
        .forEach(model -> results.add(Result.of(model, test)));
    List<Input> inputs = papers.networkInputs();
    results.add(
        Result.of(
            run(progress, run -> Baselines.linearSvm(run, tuned.pruningPaper(), inputs)), test));
    List<String> features = inputs.stream().map(Input::feature).toList();
    Scores bayes =
        Baselines.naiveBayes(
                inputs,
                best.scaling(),
                Examples.of(split.training(), features),
                Examples.of(test, features))
            .scores();
    results.add(new Result("naive_bayes", 0, 0, 2L * classes * inputs.size(), bayes));
    return new Experiment(title, best, results, lutra());
  }

  /** A panel of the LUT paper's Figures 7 and 8: 1, 5 and 7 tables at 4, 6 and 8 bits. */
  public Experiment lutPaper(String title, List<Integer> hidden, int epochRows) {
    String block = "hidden: " + hidden + ", epochRows: " + epochRows;
    Tuning best =
        tune(
            LUT_RATES,
            tuning ->
                validated(
                        cascades(settings("lutPaper", tuning, block + ", features: [6], bits: 6"))
                            .get(0))
                    .macroF1());
    List<Result> results = new ArrayList<>();
    for (int bits : BITS) {
      cascades(settings("lutPaper", best, block + ", bits: " + bits))
          .forEach(model -> results.add(Result.of(model, test)));
    }
    results.sort(Comparator.comparingInt(Result::tables));
    return new Experiment(title, best, results, lutra());
  }

  private List<Model> cascades(TrainingSettings settings) {
    return new PaperModels(settings, split.training())
        .cascades().stream().<Model>map(shape -> cascade(settings.lutPaper(), shape)).toList();
  }

  private Model cascade(TrainingSettings.LutPaper settings, CascadeShape shape) {
    log.accept(shape.name() + ": " + new Tuning(settings.scaling(), settings.learningRate()));
    return run(Progress.SILENT, run -> LutPaperRecipe.train(run, settings, shape));
  }

  private Result lutra() {
    Layout layout = LayoutSearch.usualFor(split.training()).withOnlyDefault();
    var trainer = new NeuralTrainer(TrainingSettings.DEFAULT, progress);
    return Result.of(
        trainer.train(split, layout, Optional.empty(), NO_LIMIT, seed).defaultEntry().model(),
        test);
  }

  /** The best scaling at the first rate, and then the best rate for that scaling. */
  private static Tuning tune(List<Double> rates, ToDoubleFunction<Tuning> merit) {
    Map<Tuning, Double> tried = new HashMap<>();
    Comparator<Tuning> byMerit =
        Comparator.comparingDouble(tuning -> tried.computeIfAbsent(tuning, merit::applyAsDouble));
    Scaling scaling =
        Collections.max(
                SCALINGS.stream().map(each -> new Tuning(each, rates.get(0))).toList(), byMerit)
            .scaling();
    return Collections.max(rates.stream().map(rate -> new Tuning(scaling, rate)).toList(), byMerit);
  }

  private Scores validated(Model model) {
    return split.heldOut().confusion(model).scores();
  }

  private <T> T run(Progress listener, Function<Run, T> work) {
    return Run.perform(split, NO_LIMIT, seed, listener, work);
  }

  private static TrainingSettings settings(String section, Tuning tuning, String more) {
    return Yaml.parse(
        String.format(
            "%s: {scaling: %s, learningRate: %s, %s}",
            section, tuning.scaling(), tuning.learningRate(), more),
        TrainingSettings.class);
  }
}
