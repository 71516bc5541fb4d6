package io.lutra.training;

import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Quantiser;
import java.util.List;

/**
 * What the pruning paper compares its networks with. They are scored, and never put in a switch.
 */
final class Baselines {
  /** A feature that is constant in a class still has the spread of one code. */
  private static final double LEAST_VARIANCE = 1.0 / 12;

  private Baselines() {}

  static IntegerNetwork linearSvm(
      Run run, TrainingSettings.PruningPaper settings, List<Input> inputs) {
    List<Integer> outputs = List.of(run.split().training().classes().size());
    return new PruningRecipe(run, settings, inputs)
        .train(
            Pruning.dense("linear_svm", inputs, settings.fractionBits(), outputs),
            Loss.SQUARED_HINGE);
  }

  /** Gaussian naive Bayes on the codes that the networks read. */
  static Confusion naiveBayes(
      List<Input> inputs, Scaling scaling, Examples training, Examples test) {
    List<Quantiser> quantisers = Binning.scaled(inputs, training, scaling);
    Classifier classifier = naiveBayes(training.coded(quantisers));
    var confusion = new Confusion(training.classes());
    test.coded(quantisers)
        .rows()
        .forEach(
            row -> confusion.add(row.label(), classifier.classify(row.values()), row.weight()));
    return confusion;
  }

  private static Classifier naiveBayes(Examples coded) {
    double[] priors = coded.classWeights();
    int features = coded.features().size();
    double[][] means = new double[priors.length][features];
    double[][] squares = new double[priors.length][features];
    for (Examples.Example row : coded.rows()) {
      double share = row.weight() / priors[row.label()];
      for (int i = 0; i < features; i++) {
        means[row.label()][i] += share * row.values()[i];
        squares[row.label()][i] += share * row.values()[i] * row.values()[i];
      }
    }
    return codes -> {
      var likelihoods = new Matrix(1, priors.length);
      for (int label = 0; label < priors.length; label++) {
        double sum = Math.log(priors[label]);
        for (int i = 0; i < features; i++) {
          double variance =
              Math.max(LEAST_VARIANCE, squares[label][i] - means[label][i] * means[label][i]);
          sum -= (Math.log(variance) + Math.pow(codes[i] - means[label][i], 2) / variance) / 2;
        }
        likelihoods.set(0, label, (float) sum);
      }
      return likelihoods.best(0, 0);
    };
  }
}
