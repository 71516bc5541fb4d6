package io.lutra.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.lutra.feature.Feature;
import io.lutra.model.Quantiser;
import java.math.BigDecimal;

/**
 * How a column's values are held in an int. A switch feature is itself. A flow table's cell is a
 * float, arranged so that the ints are in the order of the numbers; above infinity come "missing"
 * and then hashes of text. A cell's int depends on that cell alone, so any two files agree.
 */
public final class Values {
  private static final int INFINITY = ofNumber(Double.POSITIVE_INFINITY);
  static final int MISSING = INFINITY + 1;

  private Values() {}

  static int ofNumber(double number) {
    // Adding zero turns -0 into 0.
    return flipNegative(Float.floatToIntBits((float) number + 0f));
  }

  static int ofText(String text) {
    int hash = Hashing.murmur3_32_fixed().hashString(CsvReader.key(text), UTF_8).asInt();
    return MISSING + 1 + Math.floorMod(hash, Integer.MAX_VALUE - MISSING);
  }

  public static boolean isText(String column, int value) {
    return value > MISSING && !Feature.COLUMNS.contains(column);
  }

  /** Where a quantiser's first range starts. */
  public static int lowest(String column) {
    return Feature.named(column).isPresent() ? 0 : Integer.MIN_VALUE;
  }

  /** The number that a value stands for. Text and missing cells count as infinite. */
  public static double size(String column, int value) {
    return Feature.COLUMNS.contains(column)
        ? value
        : Float.intBitsToFloat(flipNegative(Math.max(-INFINITY - 1, Math.min(value, INFINITY))));
  }

  /** One of a quantiser's ranges as a person would write it. */
  public static String showRange(String column, Quantiser quantiser, int range) {
    int[] starts = quantiser.starts();
    boolean last = range == starts.length - 1;
    String from = show(column, starts[range]);
    if (starts.length == 1) {
      return "any";
    } else if (last) {
      return from + " and up";
    } else if (starts[range + 1] == starts[range] + 1) {
      return from;
    } else if (Feature.COLUMNS.contains(column)) {
      return from + " to " + (starts[range + 1] - 1);
    }
    return (range == 0 ? "" : from + " to ") + "below " + show(column, starts[range + 1]);
  }

  private static String show(String column, int value) {
    if (value >= MISSING && !Feature.COLUMNS.contains(column)) {
      return value == MISSING ? "missing" : "text #" + Integer.toHexString(value - MISSING);
    }
    float size = (float) size(column, value);
    return Float.isFinite(size)
        ? new BigDecimal(Float.toString(size)).stripTrailingZeros().toPlainString()
        : Float.toString(size);
  }

  private static int flipNegative(int bits) {
    return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
  }
}
