package io.lutra.pipeline;

import io.lutra.feature.Feature;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.model.Layout;
import io.lutra.pipeline.TableSpec.Action;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Kind;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tables of a plan bank.
 *
 * @param selector picks a model by a random draw; it has an action for each resident model
 * @param allowList exempts sources from the policy
 * @param controlTraffic exempts routing and management protocols from the policy
 * @param policy marks or drops by model and class
 * @param sampling picks packets to mirror by class and another random draw
 */
public record PlanTables(
    TableSpec selector,
    TableSpec allowList,
    TableSpec controlTraffic,
    TableSpec policy,
    TableSpec sampling) {

  public static final String SELECTOR = Pipeline.PREFIX + "selector";
  public static final Action MARK = new Action(Pipeline.PREFIX + "mark");
  public static final Action DROP = new Action(Pipeline.PREFIX + "drop");

  /** The fields of the control-traffic table, after the bank. */
  public static final List<Feature> CONTROL_FIELDS =
      List.of(
          Feature.ETHER_TYPE, Feature.PROTOCOL, Feature.TTL, Feature.SRC_PORT, Feature.DST_PORT);

  static final String SELECT = Pipeline.PREFIX + "select.";
  static final Field DRAW = new Field("draw", Kind.RANGE, Shares.DRAW_BITS);

  private static final int MAX_CONTROL_RULES = 64;
  private static final Field VERDICT = Field.exact("verdict", Layout.CLASS_BITS);

  static PlanTables of(List<String> models) {
    return new PlanTables(
        table(
            SELECTOR,
            List.of(DRAW),
            models.stream().map(PlanTables::select).toList(),
            models.size()),
        table(
            Pipeline.PREFIX + "allow_list",
            List.of(ternary("source_high", Long.SIZE), ternary("source_low", Long.SIZE)),
            List.of(new Action(Pipeline.PREFIX + "spare_source")),
            Policy.MAX_ALLOWED),
        table(
            Pipeline.PREFIX + "control_traffic",
            CONTROL_FIELDS.stream().map(field -> ternary(field.column(), field.bits())).toList(),
            List.of(new Action(Pipeline.PREFIX + "spare_protocol")),
            MAX_CONTROL_RULES),
        table(
            Pipeline.PREFIX + "policy",
            List.of(Field.exact("model", 4), VERDICT),
            List.of(MARK, DROP),
            models.size() * Layout.MAX_CLASSES),
        table(
            Pipeline.PREFIX + "sampling",
            List.of(VERDICT, ternary("draw", Shares.DRAW_BITS)),
            List.of(new Action(Pipeline.PREFIX + "sample", new Parameter("shift", 4))),
            Layout.MAX_CLASSES));
  }

  /** The selector's action for a model. Its name lets a plan be read without the layout. */
  public static Action select(String model) {
    return new Action(SELECT + model);
  }

  public List<TableSpec> all() {
    return List.of(selector, allowList, controlTraffic, policy, sampling);
  }

  private static Field ternary(String name, int bits) {
    return new Field(name, Kind.TERNARY, bits);
  }

  private static TableSpec table(
      String name, List<Field> fields, List<Action> actions, int bankSize) {
    return new TableSpec(
        name,
        TableSpec.Role.PLAN,
        Stream.concat(Stream.of(TableSpec.BANK), fields.stream()).toList(),
        actions,
        2 * bankSize);
  }
}
