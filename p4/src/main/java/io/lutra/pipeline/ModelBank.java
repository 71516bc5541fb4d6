package io.lutra.pipeline;

import static io.lutra.input.BadInputException.require;

import io.lutra.model.Cascade;
import io.lutra.model.Catalogue;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Model;
import java.util.ArrayList;
import java.util.List;

/** Turns a catalogue into the entries of a model bank. */
public final class ModelBank {
  private ModelBank() {}

  /**
   * The entries of the catalogue's resident models. The version is in {@link Live} alone, so two
   * catalogues differ only where their models do.
   */
  public static List<TableEntry> entries(Pipeline pipeline, Catalogue catalogue, int bank) {
    String wanted = Pipeline.fingerprint(catalogue.layout());
    String loaded = Pipeline.fingerprint(pipeline.layout());
    require(
        wanted.equals(loaded),
        "the models have layout %s, but the program has layout %s",
        wanted,
        loaded);
    var entries = new ArrayList<TableEntry>();
    for (ModelTables tables : pipeline.models()) {
      catalogue
          .entry(tables.shape().name())
          .ifPresent(entry -> entries.addAll(entries(tables, entry.model(), bank)));
    }
    return entries;
  }

  private static List<TableEntry> entries(ModelTables tables, Model model, int bank) {
    return tables instanceof CascadeTables cascade
        ? cascade.entries((Cascade) model, new Match.Exact(bank))
        : ((NetworkTables) tables).entries((IntegerNetwork) model, new Match.Exact(bank));
  }
}
