package io.lutra.p4runtime.sink;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.model.Catalogue;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanBank;
import java.util.Optional;

/**
 * A goal as entries.
 *
 * @param models absent at version 0, whose plan selects no model
 */
record Target(long version, Optional<Bank> models, Bank plan, Shares shares, Policy policy) {
  /** A catalogue and the bank of its resident models. */
  record Models(Catalogue catalogue, Bank bank) {
    static Models of(Pipeline pipeline, Catalogue catalogue) {
      return new Models(catalogue, Bank.of(ModelBank.entries(pipeline, catalogue, 0), 0));
    }
  }

  static Target of(Pipeline pipeline, long version, Models models, Shares shares, Policy policy) {
    Bank plan = Bank.of(PlanBank.entries(pipeline, models.catalogue(), shares, policy, 0), 0);
    return new Target(version, Optional.of(models.bank()), plan, shares, policy);
  }

  static Target withoutModel(Pipeline pipeline, Policy policy) {
    Bank plan = Bank.of(PlanBank.withoutModel(pipeline, policy, 0), 0);
    return new Target(0, Optional.empty(), plan, Shares.NONE, policy);
  }

  Target asVersion(long other) {
    return new Target(other, models, plan, shares, policy);
  }

  void requireFits(Schema schema) {
    models.ifPresent(bank -> bank.requireFits(schema));
    plan.requireFits(schema);
  }
}
