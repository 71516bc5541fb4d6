package io.lutra.model;

import static io.lutra.input.BadInputException.require;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A range table. Range {@code i} runs from {@code starts[i]} up to the next start and gives {@code
 * codes[i]}; the first range also takes every lower value. Ranges may share a code.
 */
public record Quantiser(int[] starts, int[] codes) {
  public Quantiser {
    require(starts.length > 0 && starts.length == codes.length, "each range needs one code");
    for (int i = 1; i < starts.length; i++) {
      require(starts[i - 1] < starts[i], "ranges must start in rising order");
    }
  }

  public int code(int value) {
    return codes[rangeOf(value)];
  }

  public int rangeOf(int value) {
    int found = Arrays.binarySearch(starts, value);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  public BitSet usedCodes() {
    var used = new BitSet();
    Arrays.stream(codes).forEach(used::set);
    return used;
  }

  public int ranges() {
    return starts.length;
  }
}
