package io.lutra.training;

import com.google.common.primitives.Floats;
import io.lutra.training.Examples.Example;

/** What training minimises. */
enum Loss {
  CROSS_ENTROPY {
    @Override
    double ofRow(float[] scores, int label) {
      float greatest = Floats.max(scores);
      double sum = 0;
      double own = scores[label] - greatest;
      for (int i = 0; i < scores.length; i++) {
        // The floor keeps subnormal floats, which are slow, out of the backward pass.
        scores[i] = (float) Math.exp(Math.max(-30, scores[i] - greatest));
        sum += scores[i];
      }
      for (int i = 0; i < scores.length; i++) {
        scores[i] = (float) (scores[i] / sum - (i == label ? 1 : 0));
      }
      return Math.log(sum) - own;
    }
  },

  /** Each class against the rest, as a linear support vector machine has it. */
  SQUARED_HINGE {
    @Override
    double ofRow(float[] scores, int label) {
      double loss = 0;
      for (int i = 0; i < scores.length; i++) {
        int side = i == label ? 1 : -1;
        float shortfall = Math.max(0, 1 - side * scores[i]);
        loss += shortfall * shortfall;
        scores[i] = -2 * side * shortfall;
      }
      return loss;
    }
  };

  /** Weighted means over a batch, and the gradient of the loss by each score. */
  record Outcome(double loss, double accuracy, Matrix errors) {}

  /** Returns a row's loss, and overwrites its scores with the gradient. */
  abstract double ofRow(float[] scores, int label);

  Outcome of(Matrix scores, Examples batch) {
    double total = batch.rows().stream().mapToDouble(Example::weight).sum();
    var errors = new Matrix(scores.rows(), scores.columns());
    double loss = 0;
    double accuracy = 0;
    for (int row = 0; row < batch.size(); row++) {
      Example example = batch.rows().get(row);
      double share = example.weight() / total;
      float[] gradient = scores.row(row);
      loss += share * ofRow(gradient, example.label());
      accuracy += scores.best(row, 0) == example.label() ? share : 0;
      for (int column = 0; column < gradient.length; column++) {
        errors.set(row, column, (float) (share * gradient[column]));
      }
    }
    return new Outcome(loss, accuracy, errors);
  }
}
