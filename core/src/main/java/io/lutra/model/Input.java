package io.lutra.model;

import static io.lutra.input.BadInputException.require;

/**
 * One feature of a model, and the range table that turns its value into a code.
 *
 * @param feature a {@link io.lutra.feature.Feature}'s column name, or a flow table's
 * @param bits the width of the code
 * @param maxRanges the most entries that the range table holds in one bank
 */
public record Input(String feature, int bits, int maxRanges) {
  public Input {
    require(feature != null && !feature.isBlank(), "an input needs a feature");
    require(bits >= 1 && bits <= 8, "%s: bits must be from 1 to 8, not %d", feature, bits);
    require(maxRanges >= 1 && maxRanges <= 1024, "%s: maxRanges must be from 1 to 1024", feature);
  }
}
