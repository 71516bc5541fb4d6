package io.lutra.p4runtime.wire;

import p4.v1.P4RuntimeOuterClass.Uint128;

/** An unsigned 128-bit election id. The highest wins. */
public record ElectionId(long high, long low) implements Comparable<ElectionId> {
  public static final ElectionId ZERO = new ElectionId(0, 0);
  public static final ElectionId ONE = new ElectionId(0, 1);

  public static ElectionId of(Uint128 id) {
    return new ElectionId(id.getHigh(), id.getLow());
  }

  public Uint128 toProto() {
    return Uint128.newBuilder().setHigh(high).setLow(low).build();
  }

  @Override
  public int compareTo(ElectionId other) {
    int order = Long.compareUnsigned(high, other.high);
    return order != 0 ? order : Long.compareUnsigned(low, other.low);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(high) + ":" + Long.toUnsignedString(low);
  }
}
