package io.lutra.training;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Proposes cascades for some data: which features, how wide, and which of them share a table. */
public final class LayoutSearch {
  private static final int USUAL_FEATURES = 8;
  private static final List<Integer> FEATURE_COUNTS = List.of(4, USUAL_FEATURES, 12);
  private static final int MOST_BITS = 4;

  /** Seeds alone move a macro-F1 by this much. */
  private static final double AS_GOOD = 0.001;

  /** A sample of this size ranks features as well as all the rows do. */
  private static final int RANKING_ROWS = 20_000;

  /**
   * These tell the capture machine, or whether a file kept the replies, and fail on the next one.
   */
  private static final Set<String> MISLEADING =
      Set.of(
          Feature.TTL.column(),
          Feature.TCP_WINDOW.column(),
          Feature.BYTES_SENT.column(),
          Feature.BYTES_RECEIVED.column());

  private final Dataset data;
  private final List<Input> ranked = new ArrayList<>();

  /** Ranks the features by what they add to one another in a decision tree. */
  private LayoutSearch(Dataset all) {
    all.requireTwoClasses();
    data = all.thinned(RANKING_ROWS);
    List<String> columns =
        data.columns().stream().filter(column -> !MISLEADING.contains(column)).toList();
    Examples examples = examples(columns);
    int[] budgets = new int[columns.size()];
    Arrays.fill(budgets, (1 << MOST_BITS) - 1);
    var search = new CutSearch(examples, budgets);
    search.grow(IntStream.range(0, budgets.length).toArray());
    IntStream.range(0, budgets.length)
        .filter(feature -> search.gain(feature) > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(feature -> -search.gain(feature)))
        .forEachOrdered(
            feature -> ranked.add(input(columns.get(feature), search.cuts(feature).length)));
    require(!ranked.isEmpty(), "no feature tells the classes apart");
  }

  /** The default layout if the data has its features, or else a good one that takes no training. */
  public static Layout usualFor(Dataset data) {
    if (suitsDefault(data)) {
      return Layouts.DEFAULT;
    }
    var search = new LayoutSearch(data);
    return layout(search.alikeTogether(search.best(USUAL_FEATURES)), search.usualBits());
  }

  /**
   * Trains each candidate, and takes the smallest of those that score about as well as the best.
   */
  public static Layout bestFor(Dataset data, Function<Layout, Catalogue.Entry> trainAndScore) {
    List<Layout> layouts = new LayoutSearch(data).candidates();
    List<Catalogue.Entry> trials = layouts.stream().map(trainAndScore).toList();
    double best =
        trials.stream().mapToDouble(trial -> trial.scores().macroF1()).max().orElseThrow();
    return IntStream.range(0, layouts.size())
        .filter(i -> trials.get(i).scores().macroF1() >= best - AS_GOOD)
        .boxed()
        .min(Comparator.comparingInt(i -> trials.get(i).model().tableEntries()))
        .map(layouts::get)
        .orElseThrow();
  }

  private static boolean suitsDefault(Dataset data) {
    return data.columns().containsAll(Layouts.DEFAULT.columns());
  }

  /** Layouts worth training, the default among them if the data suits it. */
  private List<Layout> candidates() {
    Set<Layout> layouts = new LinkedHashSet<>();
    if (suitsDefault(data)) {
      layouts.add(Layouts.DEFAULT);
    }
    for (int count : FEATURE_COUNTS) {
      layouts.add(layout(alikeTogether(best(count)), usualBits()));
      layouts.add(layout(alikeTogether(best(count)), usualBits() + 1));
      layouts.add(layout(strongWithWeak(best(count)), usualBits()));
    }
    return List.copyOf(layouts);
  }

  private int usualBits() {
    return data.classes().size() > 6 ? 5 : 4;
  }

  private List<Input> best(int count) {
    return ranked.subList(0, Math.min(count, ranked.size()));
  }

  /** A bit more than the cuts need, so that retraining has room. */
  private static Input input(String column, int cuts) {
    int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(cuts) + 1);
    return new Input(column, bits, 2 << bits);
  }

  private static Layout layout(List<Input> inputs, int bits) {
    CascadeShape shape = CascadeShape.tree(Layouts.DEFAULT.defaultModel(), inputs, 2, bits);
    return new Layout(CounterSettings.DEFAULT, shape.name(), List.of(shape));
  }

  /** Features that say much the same lose least when one table squeezes them into one code. */
  private List<Input> alikeTogether(List<Input> inputs) {
    Examples examples = examples(inputs.stream().map(Input::feature).toList());
    List<Quantiser> quantisers = Binning.learned(inputs, examples);
    Examples coded = examples.coded(quantisers);
    List<Integer> left = new ArrayList<>(IntStream.range(0, inputs.size()).boxed().toList());
    List<Input> paired = new ArrayList<>();
    while (!left.isEmpty()) {
      int first = left.remove(0);
      paired.add(inputs.get(first));
      if (!left.isEmpty()) {
        Integer partner =
            Collections.max(
                left, Comparator.comparingDouble(other -> sharedInformation(coded, first, other)));
        left.remove(partner);
        paired.add(inputs.get(partner));
      }
    }
    return paired;
  }

  /** Each strong feature keeps most of a table's output to itself. */
  private static List<Input> strongWithWeak(List<Input> inputs) {
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> inputs.get(i % 2 == 0 ? i / 2 : inputs.size() - 1 - i / 2))
        .toList();
  }

  private static double sharedInformation(Examples coded, int first, int second) {
    double[] ofFirst = new double[1 << MOST_BITS];
    double[] ofSecond = new double[1 << MOST_BITS];
    double[] ofBoth = new double[1 << (2 * MOST_BITS)];
    for (Examples.Example row : coded.rows()) {
      ofFirst[row.values()[first]] += row.weight();
      ofSecond[row.values()[second]] += row.weight();
      ofBoth[row.values()[first] << MOST_BITS | row.values()[second]] += row.weight();
    }
    return CutSearch.entropy(ofFirst) + CutSearch.entropy(ofSecond) - CutSearch.entropy(ofBoth);
  }

  private Examples examples(List<String> columns) {
    Examples examples = Examples.of(data, columns).mapped(new TrafficPriors(columns)::blurred);
    return examples.withRareClassesRaised();
  }
}
