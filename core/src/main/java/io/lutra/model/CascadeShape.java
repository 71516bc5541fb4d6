package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A tree of lookup tables. Its wires are numbered: first the inputs' codes, then the tables'
 * outputs. The last table's output is the class.
 */
public record CascadeShape(String name, List<Input> inputs, List<Table> tables) implements Shape {
  /** Tofino gives wider keys a hash that may refuse entries before the table is full. */
  public static final int MAX_KEY_BITS = 18;

  /**
   * @param sources the wires that make up the key, most significant first
   * @param bits the width of the output
   */
  public record Table(List<Integer> sources, int bits) {
    public Table {
      sources = List.copyOf(sources);
      require(!sources.isEmpty(), "a table needs a source");
      require(bits >= 1 && bits <= 8, "a table's bits must be from 1 to 8, not %d", bits);
    }
  }

  public CascadeShape(String name, List<Input> inputs, List<Table> tables) {
    this.name = Layout.checkModelName(name);
    this.inputs = List.copyOf(inputs);
    this.tables = List.copyOf(tables);
    require(!tables.isEmpty(), "%s has no tables", name);
    for (int table = 0; table < tables.size(); table++) {
      for (int source : tables.get(table).sources()) {
        require(
            source >= 0 && source < inputs.size() + table,
            "%s: table %d reads wire %d, which does not come before it",
            name,
            table,
            source);
      }
      require(
          keyBits(table) <= MAX_KEY_BITS,
          "%s: table %d has a key of %d bits; the most is %d",
          name,
          table,
          keyBits(table),
          MAX_KEY_BITS);
    }
    require(
        tables.get(tables.size() - 1).bits() == Layout.CLASS_BITS,
        "%s: the last table gives the class, so its bits must be %d",
        name,
        Layout.CLASS_BITS);
  }

  /** Joins neighbouring inputs, {@code fanIn} at a time, and so on up to one table. */
  public static CascadeShape tree(String name, List<Input> inputs, int fanIn, int bits) {
    require(fanIn >= 2, "a table joins at least 2 inputs, not %d", fanIn);
    List<Table> tables = new ArrayList<>();
    List<Integer> level = IntStream.range(0, inputs.size()).boxed().toList();
    while (level.size() > fanIn) {
      List<Integer> next = new ArrayList<>();
      for (List<Integer> sources : Lists.partition(level, fanIn)) {
        if (sources.size() == 1) {
          next.addAll(sources);
        } else {
          next.add(inputs.size() + tables.size());
          tables.add(new Table(sources, bits));
        }
      }
      level = next;
    }
    tables.add(new Table(level, Layout.CLASS_BITS));
    return new CascadeShape(name, inputs, tables);
  }

  @Override
  public double lookups() {
    return inputs.size() + tables.size();
  }

  /** An input's feature, or "table 0" and so on. */
  public String wireName(int wire) {
    return wire < inputs.size() ? inputs.get(wire).feature() : "table " + (wire - inputs.size());
  }

  public int wireBits(int wire) {
    return wire < inputs.size() ? inputs.get(wire).bits() : tables.get(wire - inputs.size()).bits();
  }

  /** The code that a table's key holds for the source at {@code position}. */
  public int codeIn(int table, int key, int position) {
    List<Integer> sources = tables.get(table).sources();
    int rest = key;
    for (int later = sources.size() - 1; later > position; later--) {
      rest >>= wireBits(sources.get(later));
    }
    return rest & ((1 << wireBits(sources.get(position))) - 1);
  }

  /** The keys that a table can meet, in rising order, given the codes that each wire carries. */
  public int[] keysFrom(int table, List<BitSet> codesByWire) {
    int[] keys = {0};
    for (int source : tables.get(table).sources()) {
      BitSet codes = codesByWire.get(source);
      keys =
          Arrays.stream(keys)
              .flatMap(key -> codes.stream().map(code -> key << wireBits(source) | code))
              .toArray();
    }
    return keys;
  }

  public int keyBits(int table) {
    return tables.get(table).sources().stream().mapToInt(this::wireBits).sum();
  }
}
