package io.lutra.training;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** Gradient descent for one model, and its learning curve. */
final class Descent {
  /** Enough rows for a steady curve, and few enough to cost less than the steps between points. */
  private static final int CURVE_ROWS = 2048;

  private final Run run;
  private final String model;
  private final Loss loss;
  private final Sampler sampler;
  private final Examples trainingSample;
  private final Examples heldOutSample;
  private int steps;

  Descent(Run run, String model, Loss loss, Examples training, Examples heldOut) {
    this.run = run;
    this.model = model;
    this.loss = loss;
    SplittableRandom random = run.random().split();
    sampler = new Sampler(training, random);
    trainingSample = sampler.batch(CURVE_ROWS);
    heldOutSample = new Sampler(heldOut, random).batch(CURVE_ROWS);
  }

  /**
   * @param rate the learning rate, given the share of these steps that is done
   */
  void steps(Learner learner, int count, int batchRows, DoubleUnaryOperator rate) {
    for (int step = 0; step < count; step++, steps++) {
      Examples batch = sampler.batch(batchRows);
      double stepRate = rate.applyAsDouble((step + 0.5) / count);
      run.engine()
          .inScratch(
              () -> {
                learner.learn(loss.of(learner.practise(batch), batch).errors(), stepRate);
                return batch;
              });
    }
  }

  /** Carries on another model's learning curve. */
  void continueFrom(Descent earlier) {
    steps = earlier.steps;
  }

  /** Adds a point to the learning curve, if anyone is listening. */
  void report(Learner learner, String phase) {
    if (run.progress() != Progress.SILENT) {
      mark(learner, phase);
    }
  }

  /** Adds a point to the learning curve, and returns it. */
  Progress.Point mark(Learner learner, String phase) {
    Loss.Outcome training = measure(learner, trainingSample);
    Loss.Outcome heldOut = measure(learner, heldOutSample);
    var point =
        new Progress.Point(
            phase, steps, training.loss(), training.accuracy(), heldOut.loss(), heldOut.accuracy());
    run.progress().reached(model, point);
    return point;
  }

  private Loss.Outcome measure(Learner learner, Examples sample) {
    return loss.of(run.engine().inScratch(() -> learner.scores(sample)), sample);
  }
}
