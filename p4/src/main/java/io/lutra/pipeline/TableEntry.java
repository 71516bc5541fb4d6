package io.lutra.pipeline;

import java.util.Map;

/** A table entry in names and numbers, equal to the same entry read back from any switch. */
public record TableEntry(Key key, Call call) {

  /**
   * @param matches by field name, without the fields that match anything
   * @param priority zero in a table of exact fields, and above zero in any other
   */
  public record Key(String table, Map<String, Match> matches, int priority) {
    public Key {
      matches = Map.copyOf(matches);
    }

    /** The value of an exact field. */
    public long exact(String field) {
      if (matches.get(field) instanceof Match.Exact exact) {
        return exact.value();
      }
      throw new IllegalArgumentException(this + " has no exact field " + field);
    }

    /** The bank of an entry of a model or plan table. */
    public int bank() {
      return (int) exact(TableSpec.BANK.name());
    }

    // A map's own hash is a plain sum, which gives the 65,536 keys of a table some 500 values.
    @Override
    public int hashCode() {
      int hash = table.hashCode() + priority;
      for (Map.Entry<String, Match> match : matches.entrySet()) {
        long mixed =
            (((match.getKey().hashCode() * 0x10001L) << 16) ^ match.getValue().hashCode())
                * 0x9E3779B97F4A7C15L;
        hash += (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
      }
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && priority == key.priority
          && table.equals(key.table)
          && matches.equals(key.matches);
    }
  }

  /**
   * @param arguments by parameter name, unsigned
   */
  public record Call(String action, Map<String, Long> arguments) {
    public Call {
      arguments = Map.copyOf(arguments);
    }

    public long argument(String parameter) {
      Long value = arguments.get(parameter);
      if (value == null) {
        throw new IllegalArgumentException(action + " has no parameter " + parameter);
      }
      return value;
    }

    /** The values in the order of the action's parameters, cut to 32 bits. */
    public int[] values(TableSpec.Action spec) {
      return spec.parameters().stream().mapToInt(p -> (int) argument(p.name())).toArray();
    }
  }

  public String table() {
    return key.table();
  }
}
