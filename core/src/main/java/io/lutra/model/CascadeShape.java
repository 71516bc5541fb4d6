package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import java.util.List;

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

  public int wireBits(int wire) {
    return wire < inputs.size() ? inputs.get(wire).bits() : tables.get(wire - inputs.size()).bits();
  }

  public int keyBits(int table) {
    return tables.get(table).sources().stream().mapToInt(this::wireBits).sum();
  }
}
