package io.lutra.training;

import io.lutra.training.Examples.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws rows with a chance that follows the square root of their weight, and corrects the weights
 * for it. The sample is unbiased, yet a flood does not crowd out the rare rows.
 */
final class Sampler {
  private final Examples examples;
  private final SplittableRandom random;
  private final double[] reach;

  Sampler(Examples examples, SplittableRandom random) {
    this.examples = examples;
    this.random = random;
    reach = new double[examples.size()];
    double sum = 0;
    for (int i = 0; i < reach.length; i++) {
      sum += Math.sqrt(examples.rows().get(i).weight());
      reach[i] = sum;
    }
  }

  /** Every row if there are no more than {@code count}, or else a draw of that many. */
  Examples batch(int count) {
    return examples.size() <= count ? examples : draw(count);
  }

  /** One row from each of {@code count} equal stretches, weighing together what all rows do. */
  Examples draw(int count) {
    double stretch = reach[reach.length - 1] / count;
    List<Example> drawn = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      int found = Arrays.binarySearch(reach, (i + random.nextDouble()) * stretch);
      Example row =
          examples.rows().get(Math.min(reach.length - 1, found >= 0 ? found : -found - 1));
      drawn.add(new Example(row.values(), row.label(), Math.sqrt(row.weight()) * stretch));
    }
    return examples.with(drawn);
  }
}
