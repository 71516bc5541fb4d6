package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import java.util.Arrays;
import java.util.List;

/** The first step of every model: picks its columns from a row and quantises them. */
final class InputCodes {
  private final int[] positions;
  private final Quantiser[] quantisers;

  InputCodes(Model model, List<String> columns) {
    List<String> wanted = model.shape().features();
    List<String> missing = wanted.stream().filter(name -> !columns.contains(name)).toList();
    require(missing.isEmpty(), "the data lacks features that %s reads: %s", model.name(), missing);
    positions = wanted.stream().mapToInt(columns::indexOf).toArray();
    quantisers = model.quantisers().toArray(Quantiser[]::new);
  }

  static void checkFit(Shape shape, List<Quantiser> quantisers) {
    require(
        quantisers.size() == shape.inputs().size(), "%s needs a quantiser an input", shape.name());
    for (int i = 0; i < quantisers.size(); i++) {
      Input input = shape.inputs().get(i);
      require(
          quantisers.get(i).ranges() <= input.maxRanges()
              && Arrays.stream(quantisers.get(i).codes())
                  .allMatch(code -> code >>> input.bits() == 0),
          "%s: the quantiser of %s does not fit its table",
          shape.name(),
          input.feature());
    }
  }

  void fill(int[] row, int[] codes) {
    for (int i = 0; i < positions.length; i++) {
      codes[i] = quantisers[i].code(row[positions[i]]);
    }
  }
}
