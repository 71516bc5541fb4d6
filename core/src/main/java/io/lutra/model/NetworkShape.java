package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import java.util.List;

/**
 * An integer network: dense, or pruned by its masks.
 *
 * @param fractionBits k of the fixed point: each hidden sum is shifted right by it
 * @param layers one mask for each layer, the output layer last
 */
public record NetworkShape(String name, List<Input> inputs, int fractionBits, List<Mask> layers)
    implements Shape {

  /** A row for each unit, with a character for each of its inputs: 1 if connected, 0 if pruned. */
  public record Mask(List<String> rows) {
    public Mask {
      rows = List.copyOf(rows);
      require(!rows.isEmpty(), "a layer needs a unit");
    }

    public int units() {
      return rows.size();
    }

    public boolean connected(int unit, int input) {
      return rows.get(unit).charAt(input) == '1';
    }
  }

  public NetworkShape {
    Layout.checkModelName(name);
    inputs = List.copyOf(inputs);
    layers = List.copyOf(layers);
    require(fractionBits >= 1 && fractionBits <= 12, "%s: fractionBits must be from 1 to 12", name);
    require(!layers.isEmpty(), "%s has no layers", name);
    int width = inputs.size();
    for (Mask layer : layers) {
      for (String row : layer.rows()) {
        require(row.matches("[01]{" + width + "}"), "%s: '%s' is not %d bits", name, row, width);
      }
      width = layer.units();
    }
    require(width <= Layout.MAX_CLASSES, "%s has more than %d outputs", name, Layout.MAX_CLASSES);
  }

  /** The weights that are not pruned, each of which costs a multiplication. */
  public long connections() {
    return layers.stream()
        .flatMapToInt(layer -> String.join("", layer.rows()).chars())
        .filter(bit -> bit == '1')
        .count();
  }

  /** A lookup for each input and unit, and a quarter of one for each multiplication. */
  @Override
  public double lookups() {
    return inputs.size() + layers.stream().mapToInt(Mask::units).sum() + connections() / 4.0;
  }
}
