package io.lutra.pipeline;

import com.google.common.primitives.Ints;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.model.Model;
import io.lutra.model.NetworkShape;
import io.lutra.model.Quantiser;
import io.lutra.model.Scores;
import io.lutra.model.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Untrained models for any layout. They reach far more of their tables than trained ones do. */
public final class RandomModels {
  public static final List<String> CLASSES = List.of("normal", "recon", "dos", "botnet");
  public static final Scores PERFECT = new Scores(1, 1, 1, 0);

  /** A small model of every kind. Between them they read every feature. */
  public static final Layout EVERY_KIND =
      new Layout(
          CounterSettings.DEFAULT,
          "cascade",
          List.of(
              CascadeShape.tree("cascade", inputs(Feature.ALL, 3), 3, 3),
              new CascadeShape(
                  "single",
                  inputs(List.of(Feature.IP_LENGTH, Feature.SRC_PORT), 4),
                  List.of(new CascadeShape.Table(List.of(1, 0, 1), Layout.CLASS_BITS))),
              network("dense", 1, 6, 8, 6),
              network("pruned", 0.4, 6, 8, 6)));

  /** Every kind again, with so few entries that a swap is quick. */
  public static final Layout TINY =
      new Layout(
          CounterSettings.DEFAULT,
          "cascade",
          List.of(
              CascadeShape.tree("cascade", inputs(Feature.ALL.subList(0, 4), 2), 2, 2),
              CascadeShape.tree("single", inputs(Feature.ALL.subList(1, 3), 2), 2, 2),
              network("pruned", 0.8, 2, 2)));

  private RandomModels() {}

  public static Catalogue catalogue(Layout layout, long seed) {
    var random = new Random(seed);
    return catalogue(layout, layout.models().stream().map(shape -> model(shape, random)).toList());
  }

  public static Catalogue catalogue(Layout layout, List<Model> models) {
    return new Catalogue(
        layout,
        CLASSES,
        models.stream().map(model -> new Catalogue.Entry(model, PERFECT)).toList());
  }

  /** A catalogue of the default cascade alone, which gives every packet one class. */
  public static Catalogue constant(Layout layout, int verdict) {
    var shape = (CascadeShape) layout.shape(layout.defaultModel());
    var luts = new ArrayList<Lut>();
    for (int i = 0; i < shape.tables().size(); i++) {
      int output = i == shape.tables().size() - 1 ? verdict : 0;
      byte[] outputs = new byte[1 << shape.keyBits(i)];
      Arrays.fill(outputs, (byte) output);
      luts.add(new Lut(outputs, output));
    }
    var oneBin = new Quantiser(new int[] {0}, new int[] {0});
    var quantisers = shape.inputs().stream().map(input -> oneBin).toList();
    return catalogue(layout, List.of(new Cascade(shape, quantisers, luts)));
  }

  public static Model model(Shape shape, Random random) {
    List<Quantiser> quantisers = shape.inputs().stream().map(in -> quantiser(in, random)).toList();
    if (shape instanceof CascadeShape cascade) {
      return new Cascade(
          cascade,
          quantisers,
          IntStream.range(0, cascade.tables().size())
              .mapToObj(table -> lut(cascade, table, random))
              .toList());
    }
    var network = (NetworkShape) shape;
    return new IntegerNetwork(
        network,
        quantisers,
        network.layers().stream().map(mask -> layer(network, mask, random)).toList());
  }

  /** Bins spread over the orders of magnitude, as real values are. Some lie past the field. */
  private static Quantiser quantiser(Input input, Random random) {
    int bits = Feature.named(input.feature()).orElseThrow().bits();
    int[] starts =
        random
            .doubles(input.maxRanges())
            .mapToInt(share -> (int) Math.pow(2, share * (bits + 0.3)) - 1)
            .sorted()
            .distinct()
            .toArray();
    return new Quantiser(starts, random.ints(starts.length, 0, 1 << input.bits()).toArray());
  }

  private static Lut lut(CascadeShape shape, int table, Random random) {
    boolean last = table == shape.tables().size() - 1;
    int limit = last ? CLASSES.size() : 1 << shape.tables().get(table).bits();
    int commonest = random.nextInt(limit);
    byte[] outputs = new byte[1 << shape.keyBits(table)];
    for (int key = 0; key < outputs.length; key++) {
      outputs[key] = (byte) (random.nextInt(3) == 0 ? commonest : random.nextInt(limit));
    }
    return new Lut(outputs, commonest);
  }

  private static IntegerNetwork.Layer layer(
      NetworkShape shape, NetworkShape.Mask mask, Random random) {
    int one = 1 << shape.fractionBits();
    int[][] weights = new int[mask.units()][mask.rows().get(0).length()];
    for (int unit = 0; unit < weights.length; unit++) {
      // Weights in opposite pairs keep sums near zero, so that no one class wins every packet.
      int weight = 0;
      for (int input = 0; input < weights[unit].length; input++) {
        if (mask.connected(unit, input)) {
          weight = weight > 0 ? -weight : random.nextInt(1, one);
          weights[unit][input] = weight;
        }
      }
    }
    return new IntegerNetwork.Layer(weights, random.ints(mask.units(), -one, one).toArray());
  }

  private static List<Input> inputs(List<Feature> features, int bits) {
    return features.stream().map(feature -> new Input(feature.column(), bits, 12)).toList();
  }

  private static NetworkShape network(String name, double density, int... inputsAndHidden) {
    var random = new Random(1);
    var masks = new ArrayList<NetworkShape.Mask>();
    int[] widths = Ints.concat(inputsAndHidden, new int[] {CLASSES.size()});
    for (int layer = 1; layer < widths.length; layer++) {
      var rows = new ArrayList<String>();
      for (int unit = 0; unit < widths[layer]; unit++) {
        rows.add(
            random
                .doubles(widths[layer - 1])
                .mapToObj(draw -> draw < density ? "1" : "0")
                .collect(Collectors.joining()));
      }
      masks.add(new NetworkShape.Mask(rows));
    }
    return new NetworkShape(name, inputs(Feature.ALL.subList(1, 1 + widths[0]), 5), 6, masks);
  }
}
