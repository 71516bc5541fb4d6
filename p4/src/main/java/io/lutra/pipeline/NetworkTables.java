package io.lutra.pipeline;

import io.lutra.model.IntegerNetwork;
import io.lutra.model.NetworkShape;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An integer network's tables: one for each unit, by layer. */
public record NetworkTables(
    int id, NetworkShape shape, List<TableSpec> bins, List<List<Unit>> layers)
    implements ModelTables {

  /**
   * @param table holds one entry a bank: the bias, then a weight for each connected input. They are
   *     two's complement at the width of a sum, since P4Runtime has no signed parameters.
   * @param inputs the connected inputs
   */
  public record Unit(TableSpec table, List<Integer> inputs) {}

  static NetworkTables of(int id, NetworkShape shape) {
    var layers = new ArrayList<List<Unit>>();
    for (int i = 0; i < shape.layers().size(); i++) {
      int layer = i;
      layers.add(
          IntStream.range(0, shape.layers().get(layer).units())
              .mapToObj(unit -> unit(shape, layer, unit))
              .toList());
    }
    return new NetworkTables(id, shape, Bins.tables(shape), List.copyOf(layers));
  }

  private static Unit unit(NetworkShape shape, int layer, int unit) {
    NetworkShape.Mask mask = shape.layers().get(layer);
    List<Integer> inputs =
        IntStream.range(0, mask.rows().get(unit).length())
            .filter(input -> mask.connected(unit, input))
            .boxed()
            .toList();
    List<Parameter> parameters =
        Stream.concat(Stream.of("bias"), inputs.stream().map(input -> "weight_" + input))
            .map(name -> new Parameter(name, Integer.SIZE))
            .toList();
    String part = ModelNames.numbered(ModelNames.numbered("unit", layer), unit);
    return new Unit(ModelNames.table(shape.name(), part, List.of(), parameters, 1), inputs);
  }

  @Override
  public List<TableSpec> all() {
    return Stream.concat(bins.stream(), layers.stream().flatMap(List::stream).map(Unit::table))
        .toList();
  }

  List<TableEntry> entries(IntegerNetwork network, Match bank) {
    var entries = new ArrayList<>(Bins.entries(bins, network.quantisers(), bank));
    for (int i = 0; i < layers.size(); i++) {
      IntegerNetwork.Layer layer = network.layers().get(i);
      for (int j = 0; j < layers.get(i).size(); j++) {
        Unit unit = layers.get(i).get(j);
        int[] weights = layer.weights()[j];
        long[] values =
            IntStream.concat(
                    IntStream.of(layer.biases()[j]),
                    unit.inputs().stream().mapToInt(input -> weights[input]))
                .mapToLong(Integer::toUnsignedLong)
                .toArray();
        entries.add(new TableEntry(unit.table().key(bank), unit.table().action().call(values)));
      }
    }
    return entries;
  }
}
