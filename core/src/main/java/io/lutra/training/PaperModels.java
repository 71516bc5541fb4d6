package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.model.CascadeShape;
import io.lutra.model.Input;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Layout;
import io.lutra.model.NetworkShape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The models of the two papers, over the features that ANOVA ranks highest in some data. */
final class PaperModels {
  /** Outputs beyond the data's classes, so that a network can learn a new attack in place. */
  private static final int SPARE_OUTPUTS = 2;

  private static final int NETWORK_RANGES = 64;
  private static final String LINEAR = "linear";
  private static final String DENSE = "dense";

  private final TrainingSettings.LutPaper lut;
  private final TrainingSettings.PruningPaper pruning;
  private final Dataset data;

  PaperModels(TrainingSettings settings, Dataset data) {
    this.lut = settings.lutPaper();
    this.pruning = settings.pruningPaper();
    this.data = data;
  }

  /** Named for their tables and bits: "lut7x8". */
  List<CascadeShape> cascades() {
    List<String> ranked = ranked(lut.scaling());
    List<CascadeShape> shapes = new ArrayList<>();
    for (int count : lut.features()) {
      List<Input> inputs =
          ranked.stream()
              .limit(count)
              .map(column -> new Input(column, lut.bits(), 1 << lut.bits()))
              .toList();
      List<CascadeShape.Table> tables =
          CascadeShape.tree("lut", inputs, lut.fanIn(), lut.bits()).tables();
      String name = "lut" + tables.size() + "x" + lut.bits();
      if (shapes.stream().noneMatch(shape -> shape.name().equals(name))) {
        shapes.add(new CascadeShape(name, inputs, tables));
      }
    }
    return shapes;
  }

  /** "linear" with no hidden layer, "dense" with one, and "pruned20" and so on. */
  List<IntegerNetwork> networks(Run run) {
    return networks(run, Math.min(Layout.MAX_CLASSES, data.classes().size() + SPARE_OUTPUTS));
  }

  List<IntegerNetwork> networks(Run run, int outputs) {
    List<Input> inputs = networkInputs();
    var recipe = new PruningRecipe(run, pruning, inputs);
    NetworkShape linear = Pruning.dense(LINEAR, inputs, pruning.fractionBits(), List.of(outputs));
    NetworkShape dense =
        Pruning.dense(DENSE, inputs, pruning.fractionBits(), List.of(pruning.hidden(), outputs));
    List<IntegerNetwork> networks = new ArrayList<>(recipe.trainAndPrune(linear, List.of()));
    networks.addAll(recipe.trainAndPrune(dense, pruning.rates()));
    return networks;
  }

  List<String> networkNames() {
    return Stream.concat(Stream.of(LINEAR, DENSE), pruning.rates().stream().map(Pruning::nameAt))
        .toList();
  }

  List<Input> networkInputs() {
    int bits = Math.min(8, pruning.fractionBits());
    return ranked(pruning.scaling()).stream()
        .limit(pruning.features())
        .map(column -> new Input(column, bits, NETWORK_RANGES))
        .toList();
  }

  private List<String> ranked(Scaling scaling) {
    return Anova.ranked(data, data.columns(), scaling);
  }
}
