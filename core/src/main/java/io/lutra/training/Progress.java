package io.lutra.training;

/** Hears how training is going, on the training thread. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = (model, point) -> {};

  /**
   * One point of a learning curve.
   *
   * @param step gradient steps since the model's training began
   */
  record Point(
      String phase,
      int step,
      double trainingLoss,
      double trainingAccuracy,
      double heldOutLoss,
      double heldOutAccuracy) {}

  void reached(String model, Point point);
}
