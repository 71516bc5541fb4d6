package io.lutra.pipeline;

import static io.lutra.input.BadInputException.require;

import io.lutra.feature.Feature;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.packet.Prefix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns shares and a policy into the entries of a plan bank, and a bank back into shares. */
public final class PlanBank {
  private final Pipeline pipeline;
  private final Policy policy;
  private final Match bank;
  private final List<TableEntry> entries = new ArrayList<>();

  private PlanBank(Pipeline pipeline, Policy policy, int bank) {
    this.pipeline = pipeline;
    this.policy = policy;
    this.bank = new Match.Exact(bank);
    addSampling();
  }

  /** The plan of version 0: forward, count and mirror. */
  public static List<TableEntry> withoutModel(Pipeline pipeline, Policy policy, int bank) {
    return new PlanBank(pipeline, policy, bank).entries;
  }

  /**
   * A plan for this catalogue's models. Plans that differ in shares differ in the selector only.
   */
  public static List<TableEntry> entries(
      Pipeline pipeline, Catalogue catalogue, Shares shares, Policy policy, int bank) {
    var plan = new PlanBank(pipeline, policy, bank);
    plan.addSelector(catalogue, shares);
    if (plan.addPolicy(catalogue)) {
      plan.addAllowList();
      if (!policy.dropControlTraffic()) {
        ControlTraffic.rules().forEach(plan::addControlRule);
      }
    }
    return plan.entries;
  }

  /** The shares in one bank, from entries that include those of {@link PlanTables#SELECTOR}. */
  public static Shares shares(Collection<TableEntry> entries, int bank) {
    var draws = new HashMap<String, Integer>();
    for (TableEntry entry : entries) {
      if (entry.table().equals(PlanTables.SELECTOR) && entry.key().bank() == bank) {
        int width =
            entry.key().matches().get(PlanTables.DRAW.name()) instanceof Match.Range range
                ? (int) (range.high() - range.low() + 1)
                : Shares.TOTAL;
        String model = entry.call().action().substring(PlanTables.SELECT.length());
        draws.merge(model, width, Integer::sum);
      }
    }
    return new Shares(draws);
  }

  private void addSelector(Catalogue catalogue, Shares shares) {
    int first = 0;
    for (Map.Entry<String, Integer> share : shares.draws().entrySet()) {
      String model = share.getKey();
      require(catalogue.entry(model).isPresent(), "the catalogue has no model '%s'", model);
      require(
          pipeline.residentModels().contains(model),
          "the switch's program has no tables for model '%s', only for %s",
          model,
          pipeline.residentModels());
      var draws = new Match.Range(first, first + share.getValue() - 1L);
      add(pipeline.plan().selector(), PlanTables.select(model).call(), draws);
      first += share.getValue();
    }
  }

  /** Returns whether anything is marked or dropped. */
  private boolean addPolicy(Catalogue catalogue) {
    int before = entries.size();
    for (ModelTables model : pipeline.models()) {
      for (Catalogue.Entry entry : catalogue.entry(model.shape().name()).stream().toList()) {
        for (int verdict = Catalogue.NORMAL_ID + 1;
            verdict < catalogue.classes().size();
            verdict++) {
          Policy.Action action = policy.actionFor(catalogue.classes().get(verdict), entry.scores());
          if (action != Policy.Action.FORWARD) {
            add(
                pipeline.plan().policy(),
                (action == Policy.Action.DROP ? PlanTables.DROP : PlanTables.MARK).call(),
                new Match.Exact(model.id()),
                new Match.Exact(verdict));
          }
        }
      }
    }
    return entries.size() > before;
  }

  private void addAllowList() {
    TableSpec table = pipeline.plan().allowList();
    for (Prefix prefix : policy.allow().stream().distinct().toList()) {
      add(
          table,
          table.action().call(),
          new Match.Ternary(prefix.high(), Prefix.highMask(prefix.length())),
          new Match.Ternary(prefix.low(), Prefix.lowMask(prefix.length())));
    }
  }

  private void addControlRule(Map<Feature, Integer> rule) {
    TableSpec table = pipeline.plan().controlTraffic();
    add(
        table,
        table.action().call(),
        PlanTables.CONTROL_FIELDS.stream()
            .map(
                field ->
                    new Match.Ternary(
                        rule.getOrDefault(field, 0),
                        rule.containsKey(field) ? field.maxValue() : 0))
            .toArray(Match[]::new));
  }

  private void addSampling() {
    TableSpec table = pipeline.plan().sampling();
    for (int verdict = 0; verdict < Layout.MAX_CLASSES; verdict++) {
      Policy.Mirror mirror = policy.mirror();
      int oneIn = verdict == Catalogue.NORMAL_ID ? mirror.normalOneIn() : mirror.attackOneIn();
      add(
          table,
          table.action().call(Integer.numberOfTrailingZeros(oneIn)),
          new Match.Exact(verdict),
          new Match.Ternary(0, oneIn - 1));
    }
  }

  private void add(TableSpec table, TableEntry.Call call, Match... afterBank) {
    Match[] matches = Stream.concat(Stream.of(bank), Stream.of(afterBank)).toArray(Match[]::new);
    entries.add(new TableEntry(table.key(matches), call));
  }
}
