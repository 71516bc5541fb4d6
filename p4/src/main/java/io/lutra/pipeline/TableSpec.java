package io.lutra.pipeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of Lutra's tables, as P4Info describes it. Every table also has a constant default entry that
 * does nothing.
 *
 * @param size entries in both banks together
 */
public record TableSpec(
    String name, Role role, List<Field> fields, List<Action> actions, int size) {

  /** The first match field of every table but the live one. */
  public static final Field BANK = Field.exact("bank", 1);

  /** Which of the live entry's two bank bits picks the table's entries. */
  public enum Role {
    LIVE,
    MODEL,
    PLAN
  }

  public enum Kind {
    EXACT,
    RANGE,
    TERNARY
  }

  public record Field(String name, Kind kind, int bits) {
    static Field exact(String name, int bits) {
      return new Field(name, Kind.EXACT, bits);
    }

    /** All ones, which is -1 at 64 bits. */
    public long maxValue() {
      return ones(bits);
    }
  }

  public record Parameter(String name, int bits) {}

  /** An action. Its name means the same parameters in every table that has it. */
  public record Action(String name, List<Parameter> parameters) {
    public Action {
      parameters = List.copyOf(parameters);
    }

    Action(String name, Parameter... parameters) {
      this(name, List.of(parameters));
    }

    /** A call with a value for each parameter, in order. */
    public TableEntry.Call call(long... values) {
      var arguments = new HashMap<String, Long>();
      for (int i = 0; i < parameters.size(); i++) {
        arguments.put(parameters.get(i).name(), values[i]);
      }
      return new TableEntry.Call(name, arguments);
    }

    boolean accepts(TableEntry.Call call) {
      Map<String, Long> arguments = call.arguments();
      return name.equals(call.action())
          && arguments.size() == parameters.size()
          && parameters.stream()
              .allMatch(
                  p -> arguments.containsKey(p.name()) && fits(call.argument(p.name()), p.bits()));
    }
  }

  public TableSpec {
    fields = List.copyOf(fields);
    actions = List.copyOf(actions);
  }

  /** The action of a table that has just one. */
  public Action action() {
    return actions.get(0);
  }

  /** Whether entries need a priority above zero. */
  public boolean prioritised() {
    return fields.stream().anyMatch(field -> field.kind() != Kind.EXACT);
  }

  /**
   * The key with a match for each field, in order. As P4Runtime demands, it leaves out those that
   * match anything. No two entries of ours overlap with different results, so one priority serves.
   */
  public TableEntry.Key key(Match... matches) {
    var kept = new HashMap<String, Match>();
    boolean exact = true;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      exact &= field.kind() == Kind.EXACT;
      if (!matches[i].matchesAnything(field)) {
        kept.put(field.name(), matches[i]);
      }
    }
    return new TableEntry.Key(name, kept, exact ? 0 : 1);
  }

  /** Whether P4Runtime allows this key in this table. */
  public boolean accepts(TableEntry.Key key) {
    int known = 0;
    for (Field field : fields) {
      Match match = key.matches().get(field.name());
      if (match == null
          ? field.kind() == Kind.EXACT
          : !match.fits(field) || match.matchesAnything(field)) {
        return false;
      }
      known += match == null ? 0 : 1;
    }
    return known == key.matches().size()
        && (prioritised() ? key.priority() > 0 : key.priority() == 0);
  }

  public boolean accepts(TableEntry entry) {
    return accepts(entry.key()) && actions.stream().anyMatch(a -> a.accepts(entry.call()));
  }

  static long ones(int bits) {
    return -1L >>> (Long.SIZE - bits);
  }

  static boolean fits(long value, int bits) {
    return (value & ~ones(bits)) == 0;
  }
}
