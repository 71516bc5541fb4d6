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
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes a model's quantisers from its training rows. */
final class Binning {
  /** More learned codes than this add entries and no accuracy. */
  private static final int MAX_LEARNED_CODES = 32;

  /** Trees that do without the strongest features find cuts to fall back on. */
  private static final int FALLBACK_TREES = 3;

  private Binning() {}

  /** Learned ranges, whose codes count up from zero. */
  static List<Quantiser> learned(List<Input> inputs, Examples examples) {
    int[] all = IntStream.range(0, inputs.size()).toArray();
    var search =
        new CutSearch(
            examples,
            Arrays.stream(all).map(i -> budget(inputs.get(i), examples.isUnordered(i))).toArray());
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
      String column = inputs.get(feature).feature();
      int[] cuts = search.cuts(feature);
      quantisers.add(
          examples.isUnordered(feature) ? settingApart(column, cuts) : cutAt(column, cuts));
    }
    return quantisers;
  }

  /** A value that is set apart takes two ranges: its own, and that of the others above it. */
  private static int budget(Input input, boolean unordered) {
    int codes = Math.min(MAX_LEARNED_CODES, ranges(input));
    return unordered ? Math.min(codes - 1, (input.maxRanges() - 1) / 2) : codes - 1;
  }

  private static Quantiser cutAt(String column, int[] cuts) {
    int[] starts = Ints.concat(new int[] {Values.lowest(column)}, cuts);
    return new Quantiser(starts, IntStream.range(0, starts.length).toArray());
  }

  /** Each of the values gets a code, and all others share code 0. */
  private static Quantiser settingApart(String column, int[] values) {
    var codes = new TreeMap<>(Map.of(Values.lowest(column), 0));
    for (int i = 0; i < values.length; i++) {
      codes.put(values[i], i + 1);
      if (values[i] < Integer.MAX_VALUE && !TrafficPriors.isOpenEnded(column, values[i])) {
        codes.put(values[i] + 1, 0);
      }
    }
    return new Quantiser(Ints.toArray(codes.keySet()), Ints.toArray(codes.values()));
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
              ? spread(learned.get(i), learned.get(i).usedCodes().length(), input)
              : spread(stepped(input, weightByValue(examples, i), scaling), ranges(input), input));
    }
    return quantisers;
  }

  private static Quantiser stepped(
      Input input, NavigableMap<Integer, Double> weights, Scaling scaling) {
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
      String column, NavigableMap<Integer, Double> weights, Scaling scaling) {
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

  private static NavigableMap<Integer, Double> weightByValue(Examples examples, int feature) {
    var weights = new TreeMap<Integer, Double>();
    examples.rows().forEach(row -> weights.merge(row.values()[feature], row.weight(), Double::sum));
    return weights;
  }

  private static int ranges(Input input) {
    return Math.min(input.maxRanges(), 1 << input.bits());
  }
}
