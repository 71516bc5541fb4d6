package io.lutra.pipeline;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import io.lutra.input.Json;
import io.lutra.model.Layout;
import java.util.Collection;
import java.util.List;

/**
 * What the program for a layout shows its controller. The P4 templates, the entries and the
 * software switch all take their names and widths from here, and from {@link Counter} and {@link
 * Mirroring}.
 *
 * @param models the resident models, in the layout's order
 */
public record Pipeline(Layout layout, TableSpec live, PlanTables plan, List<ModelTables> models) {
  /**
   * Starts every name. Names are absolute, so they are the same inside any host program, though
   * Tofino's compiler may put the pipeline's name and a dot before them.
   */
  public static final String PREFIX = "lutra.";

  /** The program that holds all of the layout's models. */
  public static Pipeline of(Layout layout) {
    return of(layout, layout.names());
  }

  public static Pipeline of(Layout layout, Collection<String> residentModels) {
    layout.requireSwitchFeatures();
    require(!residentModels.isEmpty(), "a program needs a model");
    List<ModelTables> models =
        residentModels.stream()
            .mapToInt(layout::idOf)
            .distinct()
            .sorted()
            .mapToObj(id -> ModelTables.of(id, layout.models().get(id - 1)))
            .toList();
    return new Pipeline(
        layout, Live.table(fingerprint(layout)), PlanTables.of(names(models)), models);
  }

  /** The models that a switch has tables for, from the table names in its P4Info. */
  public static List<String> residentModels(Collection<String> tableNames) {
    return tableNames.stream()
        .flatMap(table -> ModelNames.modelOf(table).stream())
        .distinct()
        .toList();
  }

  public List<String> residentModels() {
    return names(models);
  }

  /** Tells layouts apart. The choice of default model changes no table, so it is left out. */
  public static String fingerprint(Layout layout) {
    byte[] json = Json.bytes(List.of(layout.counters(), layout.models()));
    return Hashing.sha256().hashBytes(json).toString().substring(0, 12);
  }

  public List<TableSpec> tables() {
    var tables = ImmutableList.<TableSpec>builder().add(live).addAll(plan.all());
    models.forEach(model -> tables.addAll(model.all()));
    return tables.build();
  }

  public List<TableSpec> tables(TableSpec.Role role) {
    return tables().stream().filter(table -> table.role() == role).toList();
  }

  private static List<String> names(List<ModelTables> models) {
    return models.stream().map(model -> model.shape().name()).toList();
  }
}
