package io.lutra.feature;

import static io.lutra.packet.Bytes.u16;
import static io.lutra.packet.Bytes.u32;
import static io.lutra.packet.Bytes.u8;

import io.lutra.packet.Bytes;
import java.util.Arrays;

/**
 * The header that a switch puts before a mirrored frame: what it computed, and what it decided. One
 * instance is refilled for report after report.
 *
 * <pre>
 * bytes 0-1    0x4C54
 * byte  2      format (high nibble), sampleShift (low nibble)
 * byte  3      model (high nibble), verdict (low nibble)
 * bytes 4-7    version
 * bytes 8-31   each {@link Feature} in order and at its own width, then zeros
 * </pre>
 */
public final class Report {
  /** The most that Tofino can put before a mirrored frame. */
  public static final int BYTES = 32;

  public static final int MAGIC = 0x4C54;
  public static final int FORMAT = 1;

  /** The model id of a packet that no model inspected. Model {@code i} of a layout has id i + 1. */
  public static final int UNINSPECTED = 0;

  private static final int FEATURES_AT = 8;
  private static final int[] FEATURE_BITS = Feature.ALL.stream().mapToInt(Feature::bits).toArray();

  /** The zeros at the end, which are room for more features. */
  public static final int PADDING_BYTES =
      BYTES - FEATURES_AT - Arrays.stream(FEATURE_BITS).sum() / Byte.SIZE;

  /** One in 2^sampleShift packets of this verdict is mirrored. */
  public int sampleShift;

  public int model;

  /** The class id, which is 0 for an uninspected packet. */
  public int verdict;

  /** The catalogue version that was live, or 0 for none. */
  public long version;

  public final int[] features = new int[Feature.COUNT];

  public static boolean startsAt(byte[] bytes, int at, int length) {
    return length >= BYTES && u16(bytes, at) == MAGIC && u8(bytes, at + 2) >> 4 == FORMAT;
  }

  public void read(byte[] bytes, int at) {
    sampleShift = bytes[at + 2] & 0x0F;
    model = u8(bytes, at + 3) >> 4;
    verdict = bytes[at + 3] & 0x0F;
    version = u32(bytes, at + 4);
    int next = at + FEATURES_AT;
    for (int i = 0; i < features.length; i++) {
      features[i] = FEATURE_BITS[i] == 8 ? u8(bytes, next) : u16(bytes, next);
      next += FEATURE_BITS[i] / 8;
    }
  }

  public void write(byte[] bytes, int at) {
    Bytes.put16(bytes, at, MAGIC);
    bytes[at + 2] = (byte) (FORMAT << 4 | sampleShift);
    bytes[at + 3] = (byte) (model << 4 | verdict);
    Bytes.put32(bytes, at + 4, (int) version);
    int next = at + FEATURES_AT;
    for (int i = 0; i < features.length; i++) {
      if (FEATURE_BITS[i] == 8) {
        bytes[next] = (byte) features[i];
      } else {
        Bytes.put16(bytes, next, features[i]);
      }
      next += FEATURE_BITS[i] / 8;
    }
    Arrays.fill(bytes, next, at + BYTES, (byte) 0);
  }
}
