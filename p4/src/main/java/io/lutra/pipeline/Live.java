package io.lutra.pipeline;

import static io.lutra.input.BadInputException.require;

import io.lutra.pipeline.TableSpec.Action;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.List;

/**
 * The one entry that says which banks serve. A packet reads it once, so writing it changes model,
 * plan or both atomically. While it is absent neither bank serves, and packets are just forwarded.
 *
 * @param version the catalogue in the model bank, or 0 for none
 * @param dropping false forwards what the plan's policy would drop
 */
public record Live(int modelBank, int planBank, long version, boolean dropping) {
  public static final String TABLE = Pipeline.PREFIX + "live";

  /**
   * The table's one match field is named by this and the layout's fingerprint. So P4Info tells
   * layouts apart even where their tables are alike, as when only the counters' epoch differs.
   */
  public static final String FIELD_PREFIX = "layout_";

  public static final long MAX_VERSION = 0xFFFF_FFFFL;

  private static final Action SERVE =
      new Action(
          Pipeline.PREFIX + "serve",
          new Parameter("model_bank", 1),
          new Parameter("plan_bank", 1),
          new Parameter("version", 32),
          new Parameter("dropping", 1));

  public Live {
    require(
        version >= 0 && version <= MAX_VERSION,
        "a switch holds versions from 0 to %d, not %d",
        MAX_VERSION,
        version);
  }

  /** Reads an entry of {@link #TABLE}, whatever the layout. */
  public static Live from(TableEntry entry) {
    int[] values = entry.call().values(SERVE);
    return new Live(values[0], values[1], Integer.toUnsignedLong(values[2]), values[3] == 1);
  }

  /** Modifying a switch's live entry to this stops all dropping, whatever its layout and model. */
  public static TableEntry withoutDropping(TableEntry entry) {
    Live live = from(entry);
    return new TableEntry(
        entry.key(), new Live(live.modelBank, live.planBank, live.version, false).call());
  }

  public TableEntry entry(Pipeline pipeline) {
    return new TableEntry(pipeline.live().key(new Match.Exact(0)), call());
  }

  private TableEntry.Call call() {
    return SERVE.call(modelBank, planBank, version, dropping ? 1 : 0);
  }

  static TableSpec table(String fingerprint) {
    return new TableSpec(
        TABLE,
        TableSpec.Role.LIVE,
        List.of(Field.exact(FIELD_PREFIX + fingerprint, 1)),
        List.of(SERVE),
        1);
  }
}
