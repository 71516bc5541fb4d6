package io.lutra.packet;

import static io.lutra.packet.Bytes.u16;

/** Finds the mirrored frame inside ERSPAN, which is a way to deliver a capture and not traffic. */
public final class Erspan {
  private static final int GRE = 47;
  private static final int TYPE_I_OR_II = 0x88BE;
  private static final int TYPE_III = 0x22EB;
  private static final int CHECKSUM_KEY_SEQUENCE = 0xB000;
  private static final int SEQUENCE = 0x1000;

  private Erspan() {}

  /**
   * Parses a captured frame, or the Ethernet frame that it carries if it is ERSPAN.
   *
   * @return the position at which the parsed frame starts
   */
  public static int parseUnwrapped(byte[] bytes, int offset, int length, Headers out) {
    HeaderParser.parse(bytes, offset, length, out);
    if (out.protocol != GRE) {
      return offset;
    }
    int limit = offset + length;
    int inner = innerFrame(bytes, out.end, limit);
    if (inner + HeaderParser.ETHERNET_BYTES > limit) {
      return offset;
    }
    HeaderParser.parse(bytes, inner, limit - inner, out);
    return inner;
  }

  /** Returns {@code limit} when the GRE header at {@code gre} carries no mirrored frame. */
  private static int innerFrame(byte[] bytes, int gre, int limit) {
    if (gre + 4 > limit) {
      return limit;
    }
    int flags = u16(bytes, gre);
    int at = gre + 4 + 4 * Integer.bitCount(flags & CHECKSUM_KEY_SEQUENCE);
    int type = u16(bytes, gre + 2);
    if (type == TYPE_I_OR_II) {
      // Only the sequence number tells type II, with its 8-byte header, from type I.
      return (flags & SEQUENCE) == 0 ? at : at + 8;
    }
    if (type == TYPE_III && at + 12 <= limit) {
      int last = u16(bytes, at + 10);
      boolean ethernet = (last >> 10 & 0x1F) == 0;
      boolean platformHeader = (last & 1) != 0;
      return ethernet ? at + (platformHeader ? 20 : 12) : limit;
    }
    return limit;
  }
}
