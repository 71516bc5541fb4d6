package io.lutra.training;

import com.google.common.primitives.Ints;
import io.lutra.data.Values;
import io.lutra.model.Input;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes a model's quantisers from its training rows. Codes rise with the values. */
final class Binning {
  /** More learned ranges than this add entries and no accuracy. */
  private static final int MAX_LEARNED_RANGES = 32;

  /** Trees that do without the strongest features find cuts to fall back on. */
  private static final int FALLBACK_TREES = 3;

  private Binning() {}

  /** Learned ranges, with codes that count up from zero. */
  static List<Quantiser> learned(List<Input> inputs, Examples examples) {
    var search =
        new CutSearch(
            examples,
            inputs.stream()
                .mapToInt(input -> Math.min(MAX_LEARNED_RANGES, ranges(input)) - 1)
                .toArray());
    int[] all = IntStream.range(0, inputs.size()).toArray();
    search.grow(all);
    List<Integer> strongest =
        Arrays.stream(all)
            .boxed()
            .sorted(Comparator.comparingDouble(feature -> -search.gain(feature)))
            .limit(FALLBACK_TREES)
            .toList();
    for (int without : strongest) {
      search.grow(Arrays.stream(all).filter(feature -> feature != without).toArray());
    }
    List<Quantiser> quantisers = new ArrayList<>();
    for (int feature : all) {
      int[] starts =
          Ints.concat(
              new int[] {Values.lowest(inputs.get(feature).feature())}, search.cuts(feature));
      quantisers.add(new Quantiser(starts, IntStream.range(0, starts.length).toArray()));
    }
    return quantisers;
  }

  /** Ranges whose codes span the input's whole width, for a network that reads them as numbers. */
  static List<Quantiser> scaled(List<Input> inputs, Examples examples, Scaling scaling) {
    List<Quantiser> learned =
        scaling == Scaling.LEARNED
            ? learned(inputs, examples.mapped(new TrafficPriors(examples.features())::blurred))
            : List.of();
    List<Quantiser> quantisers = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      quantisers.add(
          scaling == Scaling.LEARNED
              ? spread(learned.get(i), learned.get(i).ranges(), input)
              : spread(stepped(input, weightByValue(examples, i), scaling), ranges(input), input));
    }
    return quantisers;
  }

  private static Quantiser stepped(Input input, TreeMap<Integer, Double> weights, Scaling scaling) {
    int[] values = Ints.toArray(weights.keySet());
    double[] heights = heights(input.feature(), weights, scaling);
    DoubleSummaryStatistics span =
        Arrays.stream(heights).filter(Double::isFinite).summaryStatistics();
    List<Integer> starts = new ArrayList<>();
    List<Integer> codes = new ArrayList<>();
    int top = ranges(input) - 1;
    for (int i = 0; i < values.length; i++) {
      double share =
          (heights[i] - span.getMin()) / Math.max(Double.MIN_NORMAL, span.getMax() - span.getMin());
      int code = (int) Math.round(top * Math.max(0, Math.min(1, share)));
      if (i == 0 || code != codes.get(codes.size() - 1)) {
        starts.add(
            i == 0
                ? Values.lowest(input.feature())
                : (int) ((values[i - 1] + 1L + values[i]) >> 1));
        codes.add(code);
      }
    }
    return new Quantiser(Ints.toArray(starts), Ints.toArray(codes));
  }

  /** Where each value stands on the scale. Text has no size, so it is ranked. */
  private static double[] heights(
      String column, TreeMap<Integer, Double> weights, Scaling scaling) {
    double[] heights =
        weights.keySet().stream().mapToDouble(value -> Values.size(column, value)).toArray();
    if (scaling == Scaling.QUANTILE || Arrays.stream(heights).noneMatch(Double::isFinite)) {
      double below = 0;
      int i = 0;
      for (double weight : weights.values()) {
        heights[i++] = below + weight / 2;
        below += weight;
      }
    } else if (scaling == Scaling.LOG) {
      Arrays.setAll(heights, i -> Math.copySign(Math.log1p(Math.abs(heights[i])), heights[i]));
    }
    return heights;
  }

  private static Quantiser spread(Quantiser quantiser, int steps, Input input) {
    int top = (1 << input.bits()) - 1;
    int[] codes =
        Arrays.stream(quantiser.codes()).map(code -> code * top / Math.max(1, steps - 1)).toArray();
    return new Quantiser(quantiser.starts(), codes);
  }

  private static TreeMap<Integer, Double> weightByValue(Examples examples, int feature) {
    var weights = new TreeMap<Integer, Double>();
    examples.rows().forEach(row -> weights.merge(row.values()[feature], row.weight(), Double::sum));
    return weights;
  }

  private static int ranges(Input input) {
    return Math.min(input.maxRanges(), 1 << input.bits());
  }
}
