package io.lutra.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lutra.data.Dataset;
import io.lutra.model.CascadeShape;
import io.lutra.model.Classifier;
import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Layouts;
import io.lutra.model.NetworkShape;
import io.lutra.model.Quantiser;
import io.lutra.training.Block.Weights;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Each step of the papers, against a worked example. */
class PaperMethodsTest {
  private static final List<Input> INPUTS = List.of(new Input("a", 8, 256), new Input("b", 8, 256));
  private static final Quantiser SAME =
      new Quantiser(IntStream.range(0, 256).toArray(), IntStream.range(0, 256).toArray());
  private static final List<Quantiser> QUANTISERS = Collections.nCopies(2, SAME);

  @Example
  void theFullCascadeHasThePapersKeys() {
    CascadeShape shape = Layouts.paperCascade(7, 8);

    assertThat(IntStream.range(0, 7).map(table -> 1 << shape.keyBits(table)).sum())
        .isEqualTo(458_752);
    assertThat(Layouts.paperCascade(5, 4).tables())
        .extracting(CascadeShape.Table::sources)
        .containsExactly(List.of(0, 1), List.of(2, 3), List.of(4, 5), List.of(6, 7), List.of(9, 8));
  }

  @Example
  void anovaGivesTheTextbookValue() {
    int[][] groups = {{1, 2, 3}, {2, 3, 4}, {6, 7, 8}};
    List<Dataset.Row> rows =
        IntStream.range(0, 9)
            .mapToObj(i -> new Dataset.Row(new int[] {7, i % 3, groups[i / 3][i % 3]}, i / 3, 1, 0))
            .toList();
    var data =
        new Dataset(List.of("ttl", "protocol", "ip_length"), List.of("normal", "a", "b"), rows);

    // Between the groups: 42 on 2 degrees of freedom. Within them: 6 on 6.
    assertThat(Anova.fValue(Examples.of(data, List.of("ip_length")))).isCloseTo(21, within(1e-9));
    assertThat(Anova.ranked(data, data.columns(), Scaling.LINEAR)).startsWith("ip_length");
  }

  @Example
  void pruningKeepsTheWeightsAboveThePercentile() {
    float[][] weights = {{2, -5}, {4, -3}};
    NetworkShape dense = Pruning.dense("dense", INPUTS, 8, List.of(3));

    NetworkShape pruned = Pruning.pruned(dense, List.of(new Weights(weights, new float[2])), 0.5);

    assertThat(Pruning.percentile(new float[] {2, 3, 4, 5}, 0.5)).isEqualTo(3.5);
    assertThat(pruned.layers().get(0).rows()).containsExactly("01", "10", "11");
  }

  @Example
  void fixedPointFollowsEquations5And7() {
    var layer = new Weights(new float[][] {{0.5f, -1.251f}}, new float[] {0.25f});

    IntegerNetwork network =
        FixedPoint.convert(
            Pruning.dense("linear", INPUTS, 8, List.of(2)), QUANTISERS, List.of(layer), 0);

    assertThat(network.layers().get(0).weights()[0]).containsExactly(128, -320);
    assertThat(network.layers().get(0).biases())
        .containsExactly(16_384, (int) -IntegerNetwork.MAX_SUM);
  }

  /** The constructor of a network refuses any sum that could overflow. */
  @Property(seed = "31", tries = 100)
  void fixedPointAgreesWithFloatsHoweverLargeTheWeights(
      @ForAll long seed, @ForAll @IntRange(max = 4) int magnitude) {
    var random = new Random(seed);
    double size = Math.pow(10, magnitude);
    List<Weights> layers =
        List.of(randomLayer(10, 2, size, random), randomLayer(3, 10, size, random));
    Classifier integers =
        FixedPoint.convert(Pruning.dense("dense", INPUTS, 8, List.of(10, 5)), QUANTISERS, layers, 0)
            .classifier(List.of("a", "b"));

    for (int i = 0; i < 50; i++) {
      int[] row = random.ints(2, 0, 256).toArray();
      double[] hidden = apply(layers.get(0), new double[] {row[0] / 256.0, row[1] / 256.0}, 0);
      double[] scores = apply(layers.get(1), hidden, Double.NEGATIVE_INFINITY);
      double best = Math.max(scores[0], Math.max(scores[1], scores[2]));
      assertThat(scores[integers.classify(row)]).isGreaterThan(best - 0.15 * size * size);
    }
  }

  @Example
  void learnedBinsFindACutThatMattersOnlyWithAnotherFeature() {
    List<Dataset.Row> rows =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    new Dataset.Row(
                        new int[] {20 + i % 20, 40 + i / 20},
                        i % 20 == 3 && i / 20 >= 13 ? 1 : 0,
                        1,
                        0))
            .toList();
    var data = new Dataset(List.of("dst_port", "ip_length"), List.of("normal", "attack"), rows);

    List<Quantiser> bins =
        Binning.learned(
            List.of(new Input("dst_port", 1, 3), new Input("ip_length", 1, 2)),
            Examples.of(data, data.columns()));

    assertThat(bins.get(0).starts()).containsExactly(0, 23, 24);
    assertThat(bins.get(0).codes()).containsExactly(0, 1, 0);
    assertThat(bins.get(1).starts()).containsExactly(0, 53);
  }

  private static Weights randomLayer(int units, int inputs, double size, Random random) {
    var layer = new Weights(new float[units][inputs], new float[units]);
    for (int unit = 0; unit < units; unit++) {
      layer.biases()[unit] = (float) (size * random.nextGaussian());
      for (int input = 0; input < inputs; input++) {
        layer.weights()[unit][input] = (float) (size * random.nextGaussian());
      }
    }
    return layer;
  }

  private static double[] apply(Weights layer, double[] inputs, double floor) {
    return IntStream.range(0, layer.biases().length)
        .mapToDouble(
            unit ->
                Math.max(
                    floor,
                    layer.biases()[unit]
                        + IntStream.range(0, inputs.length)
                            .mapToDouble(i -> layer.weights()[unit][i] * inputs[i])
                            .sum()))
        .toArray();
  }
}
