package io.lutra.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The vector that a network reads for each code on a wire. */
record Codebook(float[][] vectors) {

  private static final int ROUNDS = 12;

  /** DoReFa's evenly spaced levels, centred on zero. */
  static Codebook levels(int bits) {
    float[][] vectors = new float[1 << bits][];
    Arrays.setAll(vectors, code -> new float[] {2f * code / ((1 << bits) - 1) - 1});
    return new Codebook(vectors);
  }

  /** One-hot vectors, for codes whose order means nothing. */
  static Codebook unordered(int codes) {
    float[][] vectors = new float[codes][codes];
    for (int code = 0; code < codes; code++) {
      vectors[code][code] = 1;
    }
    return new Codebook(vectors);
  }

  /** Thermometer vectors, so that what is learnt of one range carries over to its neighbours. */
  static Codebook ordered(int codes) {
    float[][] vectors = new float[codes][Math.max(1, codes - 1)];
    for (int code = 0; code < codes; code++) {
      Arrays.fill(vectors[code], -0.5f);
      Arrays.fill(vectors[code], 0, code, 0.5f);
    }
    return new Codebook(vectors);
  }

  /** Weighted k-means: at most {@code codes} vectors that lie near all the points. */
  static Codebook clustering(
      float[][] points, double[] weights, int codes, SplittableRandom random) {
    Codebook book = spreadOver(points, weights, codes, random);
    for (int round = 0; round < ROUNDS; round++) {
      book = book.recentred(points, weights);
    }
    return book;
  }

  int width() {
    return vectors[0].length;
  }

  int nearest(float[] point) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int code = 0; code < vectors.length; code++) {
      double distance = squaredDistance(point, vectors[code]);
      if (distance < least) {
        least = distance;
        nearest = code;
      }
    }
    return nearest;
  }

  /** The k-means++ start: each next vector is a point that the others serve badly. */
  private static Codebook spreadOver(
      float[][] points, double[] weights, int codes, SplittableRandom random) {
    List<float[]> chosen = new ArrayList<>();
    double[] chances = weights.clone();
    while (chosen.size() < codes && Arrays.stream(chances).sum() > 0) {
      double left = random.nextDouble() * Arrays.stream(chances).sum();
      int point = 0;
      while (point < points.length - 1 && left >= chances[point]) {
        left -= chances[point++];
      }
      for (int i = 0; i < points.length; i++) {
        double error = weights[i] * squaredDistance(points[i], points[point]);
        chances[i] = chosen.isEmpty() ? error : Math.min(chances[i], error);
      }
      chosen.add(points[point]);
    }
    return new Codebook(chosen.toArray(float[][]::new));
  }

  private Codebook recentred(float[][] points, double[] weights) {
    float[][] means = Arrays.stream(vectors).map(float[]::clone).toArray(float[][]::new);
    double[] totals = new double[vectors.length];
    for (int i = 0; i < points.length; i++) {
      int code = nearest(points[i]);
      totals[code] += weights[i];
      for (int axis = 0; axis < width(); axis++) {
        means[code][axis] +=
            (float) (weights[i] / totals[code] * (points[i][axis] - means[code][axis]));
      }
    }
    return new Codebook(means);
  }

  /** How far each point is from its nearest vector. */
  double[] squaredDistances(float[][] points) {
    return Arrays.stream(points)
        .mapToDouble(point -> squaredDistance(point, vectors[nearest(point)]))
        .toArray();
  }

  private static double squaredDistance(float[] first, float[] second) {
    float sum = 0;
    for (int axis = 0; axis < first.length; axis++) {
      float gap = first[axis] - second[axis];
      sum += gap * gap;
    }
    return sum;
  }
}
