package io.lutra.p4runtime.wire;

import com.google.protobuf.ByteString;
import java.util.stream.IntStream;

/** P4Runtime's numbers: unsigned and big-endian, written in the fewest bytes and read in any. */
public final class Bytestrings {
  private static final ByteString[] SMALL =
      IntStream.range(0, 256)
          .mapToObj(value -> ByteString.copyFrom(new byte[] {(byte) value}))
          .toArray(ByteString[]::new);

  private Bytestrings() {}

  public static ByteString of(long value) {
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value) + 7) / Byte.SIZE;
    if (length <= 1) {
      return SMALL[(int) value];
    }
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (value >>> (Byte.SIZE * (length - 1 - i)));
    }
    return ByteString.copyFrom(bytes);
  }

  /**
   * @throws IllegalArgumentException if the string is empty or its value is wider than {@code bits}
   */
  public static long toLong(ByteString bytes, int bits) {
    if (bytes.isEmpty()) {
      throw new IllegalArgumentException("a byte string is empty");
    }
    long value = 0;
    boolean overflow = false;
    for (int i = 0; i < bytes.size(); i++) {
      overflow |= Long.numberOfLeadingZeros(value) < Byte.SIZE;
      value = (value << Byte.SIZE) | Byte.toUnsignedInt(bytes.byteAt(i));
    }
    if (overflow || Long.SIZE - Long.numberOfLeadingZeros(value) > bits) {
      throw new IllegalArgumentException("a value does not fit in " + bits + " bits");
    }
    return value;
  }
}
