package io.lutra.p4runtime.wire;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.Maps;
import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import p4.config.v1.P4InfoOuterClass;
import p4.config.v1.P4InfoOuterClass.P4Info;
import p4.config.v1.P4InfoOuterClass.Preamble;
import p4.config.v1.P4InfoOuterClass.Table;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;
import p4.v1.P4RuntimeOuterClass.Update;

/** Lutra's part of one switch's P4Info. The rest of a host program is never looked at. */
public final class Schema {
  private final P4Info p4info;

  /** What the compiler put before Lutra's names, such as Tofino's {@code pipe.}. */
  private final String prefix;

  private final Map<String, TableCodec> tables = new LinkedHashMap<>();
  private final Map<Integer, TableCodec> tablesById;

  /**
   * @throws BadInputException if the program does not hold Lutra's detector
   */
  public Schema(P4Info p4info) {
    this.p4info = p4info;
    List<String> lives =
        p4info.getTablesList().stream()
            .map(table -> table.getPreamble().getName())
            .filter(name -> ("." + name).endsWith("." + Live.TABLE))
            .toList();
    require(!lives.isEmpty(), "the program is not Lutra's: it has no table %s", Live.TABLE);
    require(lives.size() == 1, "the program holds Lutra's detector more than once: %s", lives);
    prefix = lives.get(0).substring(0, lives.get(0).length() - Live.TABLE.length());

    Map<Integer, ActionCodec> actions = new HashMap<>();
    for (P4InfoOuterClass.Action action : p4info.getActionsList()) {
      ownName(action.getPreamble())
          .ifPresent(
              name -> actions.put(action.getPreamble().getId(), ActionCodec.of(name, action)));
    }
    for (Table table : p4info.getTablesList()) {
      List<ActionCodec> own =
          table.getActionRefsList().stream()
              .flatMap(reference -> Stream.ofNullable(actions.get(reference.getId())))
              .toList();
      ownName(table.getPreamble())
          .ifPresent(name -> tables.put(name, new TableCodec(name, table, own)));
    }
    tablesById = Maps.uniqueIndex(tables.values(), TableCodec::id);
  }

  /** The schema of a switch's program, which it must have. */
  public static Schema of(Optional<ForwardingPipelineConfig> program) {
    require(
        program.isPresent(),
        "the switch has no program, or the device id is wrong; to load one, set program (--p4info"
            + " and --device-config)");
    return new Schema(program.orElseThrow().getP4Info());
  }

  private Optional<String> ownName(Preamble preamble) {
    String name = preamble.getName();
    return name.startsWith(prefix + Pipeline.PREFIX)
        ? Optional.of(name.substring(prefix.length()))
        : Optional.of(name).filter(whole -> whole.startsWith(Pipeline.PREFIX));
  }

  /** The pipeline of the layout's models that this program holds, checked table by table. */
  public Pipeline pipeline(Layout layout) {
    String wanted = Pipeline.fingerprint(layout);
    String loaded = table(Live.TABLE).fields().get(0).name().replace(Live.FIELD_PREFIX, "");
    require(
        loaded.equals(wanted),
        "the program has layout %s, but the models have layout %s; load a program for their layout",
        loaded,
        wanted);
    Pipeline pipeline = Pipeline.of(layout, Pipeline.residentModels(tables.keySet()));
    for (TableSpec spec : pipeline.tables()) {
      TableCodec table = table(spec.name());
      requireSame(spec, Set.copyOf(table.fields()), Set.copyOf(spec.fields()));
      requireSame(spec, table.actions(), Set.copyOf(spec.actions()));
    }
    return pipeline;
  }

  private static void requireSame(TableSpec table, Set<?> found, Set<?> expected) {
    require(
        found.equals(expected),
        "the program's table %s has %s, not %s; write the program again with lutra p4",
        table.name(),
        found,
        expected);
  }

  public Collection<TableCodec> tables() {
    return tables.values();
  }

  public TableCodec table(String name) {
    TableCodec table = tables.get(name);
    if (table == null) {
      throw new BadInputException("the program has no table " + name);
    }
    return table;
  }

  public Optional<TableCodec> table(int id) {
    return Optional.ofNullable(tablesById.get(id));
  }

  public int counterId(Counter counter) {
    return idOf(
        counter.p4Name(),
        p4info.getCountersList().stream().map(P4InfoOuterClass.Counter::getPreamble));
  }

  /** The id of the meter that limits mirroring. */
  public int meterId() {
    return idOf(
        Mirroring.METER, p4info.getMetersList().stream().map(P4InfoOuterClass.Meter::getPreamble));
  }

  private int idOf(String name, Stream<Preamble> candidates) {
    return candidates
        .filter(candidate -> ownName(candidate).equals(Optional.of(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "the P4Info has no "
                        + name
                        + "; for Tofino, compile with --p4runtime-force-std-externs"))
        .getId();
  }

  public boolean isV1model() {
    return p4info.getPkgInfo().getArch().equals("v1model");
  }

  /** An update in words, for an error message. */
  public String describe(Update update) {
    var entry = update.getEntity().getTableEntry();
    String target =
        table(entry.getTableId())
            .map(table -> describe(table.decodeKey(entry)))
            .orElse(update.getEntity().hasMeterEntry() ? Mirroring.METER : "the mirror session");
    return update.getType().name().toLowerCase(Locale.ROOT) + " " + target;
  }

  /** A key in words, such as {@code lutra.selector[bank=1, draw=0..99]}. */
  public static String describe(TableEntry.Key key) {
    return key.matches().entrySet().stream()
        .map(match -> match.getKey() + "=" + describe(match.getValue()))
        .sorted()
        .collect(Collectors.joining(", ", key.table() + "[", "]"));
  }

  private static String describe(Match match) {
    if (match instanceof Match.Range range) {
      return range.low() + ".." + range.high();
    }
    return match instanceof Match.Ternary ternary
        ? "%#x/%#x".formatted(ternary.value(), ternary.mask())
        : Long.toString(((Match.Exact) match).value());
  }
}
