package io.lutra.dataplane;

import io.lutra.feature.Feature;
import io.lutra.pipeline.CascadeTables;
import io.lutra.pipeline.ModelTables;
import io.lutra.pipeline.NetworkTables;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.List;

/** One resident model's tables, and what its P4 control does with them. */
abstract class ModelStage {
  final List<Table> tables = new ArrayList<>();
  private final List<CompiledTable<RangeIndex>> bins = new ArrayList<>();
  private final int[] positions;

  ModelStage(ModelTables model) {
    for (TableSpec spec : model.bins()) {
      bins.add(RangeIndex.table(spec, call -> call.values(spec.action())[0]));
    }
    tables.addAll(bins);
    positions =
        model.shape().inputs().stream()
            .mapToInt(input -> Feature.COLUMNS.indexOf(input.feature()))
            .toArray();
  }

  static ModelStage of(ModelTables model) {
    return model instanceof CascadeTables cascade
        ? new CascadeStage(cascade)
        : new NetworkStage((NetworkTables) model);
  }

  abstract int classify(int[] features, int bank);

  final void quantise(int[] features, int bank, int[] codes) {
    for (int i = 0; i < positions.length; i++) {
      codes[i] = bins.get(i).view(bank).get(features[positions[i]]);
    }
  }
}
