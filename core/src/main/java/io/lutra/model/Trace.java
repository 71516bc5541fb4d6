package io.lutra.model;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The way of one row through a model, as its own classifier takes it.
 *
 * @param tables a cascade's lookups, in order
 * @param layers a network's values, layer by layer
 */
public record Trace(List<Bin> bins, List<Lookup> tables, List<List<Integer>> layers, int verdict) {
  /**
   * @param range the position of the range in the input's quantiser
   */
  public record Bin(String feature, int value, int range, int code) {}

  /**
   * @param hit whether the table has an entry for the key; on a miss the preloaded output stands
   */
  public record Lookup(
      String table, List<String> sources, List<Integer> key, boolean hit, int output) {}

  public static Trace of(Model model, List<String> columns, int[] row) {
    if (model instanceof IntegerNetwork network) {
      int[][] outputs = network.newOutputs();
      int verdict = network.classifier(columns, outputs).classify(row);
      List<List<Integer>> layers = Arrays.stream(outputs).map(Ints::asList).toList();
      return new Trace(bins(model, columns, row), List.of(), layers, verdict);
    }
    var cascade = (Cascade) model;
    int[] wires = new int[cascade.quantisers().size() + cascade.tables().size()];
    int verdict = cascade.classifier(columns, wires).classify(row);
    CascadeShape shape = cascade.shape();
    List<Lookup> lookups = new ArrayList<>();
    for (int table = 0; table < cascade.tables().size(); table++) {
      List<Integer> sources = shape.tables().get(table).sources();
      int wire = shape.inputs().size() + table;
      lookups.add(
          new Lookup(
              shape.wireName(wire),
              sources.stream().map(shape::wireName).toList(),
              sources.stream().map(source -> wires[source]).toList(),
              wires[wire] != cascade.tables().get(table).preloaded(),
              wires[wire]));
    }
    return new Trace(bins(model, columns, row), lookups, List.of(), verdict);
  }

  private static List<Bin> bins(Model model, List<String> columns, int[] row) {
    List<Bin> bins = new ArrayList<>();
    for (String feature : model.shape().features()) {
      Quantiser quantiser = model.quantisers().get(bins.size());
      int value = row[columns.indexOf(feature)];
      bins.add(new Bin(feature, value, quantiser.rangeOf(value), quantiser.code(value)));
    }
    return bins;
  }
}
