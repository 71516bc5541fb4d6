package io.lutra.training;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Chooses the codebook for a block's output. Plain k-means may merge two near vectors that the next
 * block tells apart, so it is run again with more weight on the keys whose rounding raised the
 * loss.
 */
final class CodeChooser {
  private static final int ROUNDS = 6;

  /** By plain weight, all the codes would go to the few keys of a flood. */
  private static final double WEIGHT_POWER = 0.3;

  private CodeChooser() {}

  /**
   * @param points the block's output for each key in the data
   * @param weights the data's weight on each key
   * @param addedLoss for each key, the loss that rounding to a codebook adds
   */
  static Codebook choose(
      float[][] points,
      double[] weights,
      int codes,
      Function<Codebook, double[]> addedLoss,
      SplittableRandom random) {
    double[] pull = Arrays.stream(weights).map(weight -> Math.pow(weight, WEIGHT_POWER)).toArray();
    Codebook book = Codebook.clustering(points, pull, codes, random);
    Codebook best = book;
    double least = Double.POSITIVE_INFINITY;
    for (int round = 1; round <= ROUNDS; round++) {
      double[] harm = Arrays.stream(addedLoss.apply(book)).map(loss -> Math.max(0, loss)).toArray();
      double total = Arrays.stream(harm).sum();

      if (total < least) {
        least = total;
        best = book;
      }
      if (total == 0 || round == ROUNDS) {
        break;
      }
      // The harmed keys gain, between them, as much pull as all keys have now.
      double[] distances = book.squaredDistances(points);
      double error = 0;
      for (int key = 0; key < pull.length; key++) {
        error += pull[key] * distances[key];
      }
      for (int key = 0; key < pull.length; key++) {
        pull[key] += distances[key] > 0 ? error * harm[key] / total / distances[key] : 0;
      }
      book = Codebook.clustering(points, pull, codes, random);
    }

    return best;
  }
}
