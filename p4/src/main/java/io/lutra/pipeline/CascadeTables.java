package io.lutra.pipeline;

import com.google.common.collect.ImmutableList;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Lut;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A cascade's tables.
 *
 * @param preload one entry a bank, with the output that each lookup table keeps when it misses
 */
public record CascadeTables(
    int id, CascadeShape shape, List<TableSpec> bins, TableSpec preload, List<TableSpec> luts)
    implements ModelTables {

  static CascadeTables of(int id, CascadeShape shape) {
    var luts = new ArrayList<TableSpec>();
    var outputs = new ArrayList<Parameter>();
    for (int i = 0; i < shape.tables().size(); i++) {
      CascadeShape.Table table = shape.tables().get(i);
      // A wire that a table reads twice is still one field.
      List<Field> fields =
          table.sources().stream()
              .distinct()
              .map(wire -> Field.exact(wireName(wire), shape.wireBits(wire)))
              .toList();
      luts.add(
          ModelNames.table(
              shape.name(),
              ModelNames.numbered("lut", i),
              fields,
              List.of(new Parameter("output", table.bits())),
              1 << fields.stream().mapToInt(Field::bits).sum()));
      outputs.add(new Parameter("output_" + i, table.bits()));
    }
    TableSpec preload = ModelNames.table(shape.name(), "preload", List.of(), outputs, 1);
    return new CascadeTables(id, shape, Bins.tables(shape), preload, List.copyOf(luts));
  }

  private static String wireName(int wire) {
    return "wire_" + wire;
  }

  /** The wires that a lookup table's fields read, in order, after the bank. */
  public List<Integer> keyWires(int lut) {
    return shape.tables().get(lut).sources().stream().distinct().toList();
  }

  @Override
  public List<TableSpec> all() {
    return ImmutableList.<TableSpec>builder().addAll(bins).add(preload).addAll(luts).build();
  }

  List<TableEntry> entries(Cascade cascade, Match bank) {
    var entries = new ArrayList<>(Bins.entries(bins, cascade.quantisers(), bank));
    long[] preloaded =
        cascade.tables().stream().mapToLong(lut -> Math.max(0, lut.preloaded())).toArray();
    entries.add(new TableEntry(preload.key(bank), preload.action().call(preloaded)));
    for (int i = 0; i < luts.size(); i++) {
      addEntries(i, cascade.tables().get(i), bank, entries);
    }
    return entries;
  }

  private void addEntries(int index, Lut lut, Match bank, List<TableEntry> entries) {
    TableSpec table = luts.get(index);
    List<Integer> sources = shape.tables().get(index).sources();
    List<Integer> keyWires = keyWires(index);
    // Entries share their values and calls, which halves their memory.
    Match[] values = IntStream.range(0, 256).mapToObj(Match.Exact::new).toArray(Match[]::new);
    TableEntry.Call[] calls =
        IntStream.range(0, 1 << shape.tables().get(index).bits())
            .mapToObj(output -> table.action().call(output))
            .toArray(TableEntry.Call[]::new);
    int[] wires = new int[bins.size() + luts.size()];
    Match[] matches = new Match[keyWires.size() + 1];
    matches[0] = bank;
    for (int combination = 0; combination < table.size() / 2; combination++) {
      for (int i = keyWires.size() - 1, rest = combination; i >= 0; i--) {
        int wire = keyWires.get(i);
        wires[wire] = rest & ((1 << shape.wireBits(wire)) - 1);
        rest >>= shape.wireBits(wire);
        matches[i + 1] = values[wires[wire]];
      }
      int key = 0;
      for (int wire : sources) {
        key = key << shape.wireBits(wire) | wires[wire];
      }
      if (lut.needsEntry(key)) {
        entries.add(new TableEntry(table.key(matches), calls[lut.output(key)]));
      }
    }
  }
}
