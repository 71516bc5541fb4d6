package io.lutra.dataplane;

import io.lutra.feature.Feature;
import io.lutra.fleet.Policy;
import io.lutra.model.Layout;
import io.lutra.packet.Headers;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanTables;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The tables of a plan, and the questions that a packet asks of them. */
final class PlanStage {
  private static final int[] CONTROL_FIELDS =
      PlanTables.CONTROL_FIELDS.stream().mapToInt(Feature::ordinal).toArray();

  private final CompiledTable<RangeIndex> selector;
  private final CompiledTable<Rules> allowList;
  private final CompiledTable<Rules> controlTraffic;
  private final CompiledTable<Policy.Action[]> policy;
  private final CompiledTable<Rules[]> sampling;
  private final long[] key = new long[CONTROL_FIELDS.length];

  PlanStage(Pipeline pipeline) {
    PlanTables plan = pipeline.plan();
    List<TableEntry.Call> selects =
        plan.selector().actions().stream().map(TableSpec.Action::call).toList();
    selector =
        RangeIndex.table(
            plan.selector(), call -> pipeline.models().get(selects.indexOf(call)).id());
    allowList = Rules.table(plan.allowList(), call -> 0);
    controlTraffic = Rules.table(plan.controlTraffic(), call -> 0);
    policy = new CompiledTable<>(plan.policy(), bank -> actions(plan.policy(), bank));
    sampling = new CompiledTable<>(plan.sampling(), bank -> byVerdict(plan.sampling(), bank));
  }

  List<Table> tables() {
    return List.of(selector, allowList, controlTraffic, policy, sampling);
  }

  /** The model's id, or 0 to leave the packet uninspected. */
  int select(int bank, int draw) {
    return selector.view(bank).get(draw);
  }

  Policy.Action action(int bank, int model, int verdict, Headers headers, int[] features) {
    Policy.Action action = policy.view(bank)[Counter.verdictIndex(model, verdict)];
    return action == Policy.Action.FORWARD || isExempt(bank, headers, features)
        ? Policy.Action.FORWARD
        : action;
  }

  /** The shift to report, or {@link Rules#MISS} if the packet is not sampled. */
  int sample(int bank, int verdict, int draw) {
    key[0] = draw;
    return sampling.view(bank)[verdict].find(key);
  }

  private boolean isExempt(int bank, Headers headers, int[] features) {
    key[0] = headers.sourceHigh;
    key[1] = headers.sourceLow;
    if (allowList.view(bank).find(key) != Rules.MISS) {
      return true;
    }
    for (int i = 0; i < CONTROL_FIELDS.length; i++) {
      key[i] = features[CONTROL_FIELDS[i]];
    }
    return controlTraffic.view(bank).find(key) != Rules.MISS;
  }

  private static Policy.Action[] actions(TableSpec spec, List<TableEntry> entries) {
    var actions = new Policy.Action[Counter.VERDICTS.size()];
    Arrays.fill(actions, Policy.Action.FORWARD);
    for (TableEntry entry : entries) {
      boolean drop = entry.call().action().equals(PlanTables.DROP.name());
      actions[Counter.verdictIndex(exact(spec, entry, 1), exact(spec, entry, 2))] =
          drop ? Policy.Action.DROP : Policy.Action.MARK;
    }
    return actions;
  }

  private static Rules[] byVerdict(TableSpec spec, List<TableEntry> entries) {
    return IntStream.range(0, Layout.MAX_CLASSES)
        .mapToObj(
            verdict ->
                new Rules(
                    List.of(spec.fields().get(2)),
                    entries.stream().filter(entry -> exact(spec, entry, 1) == verdict).toList(),
                    call -> call.values(spec.action())[0]))
        .toArray(Rules[]::new);
  }

  private static int exact(TableSpec spec, TableEntry entry, int field) {
    return (int) entry.key().exact(spec.fields().get(field).name());
  }
}
