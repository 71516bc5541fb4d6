package io.lutra.capture;

import static io.lutra.packet.HeaderParser.ETHERNET_BYTES;
import static io.lutra.packet.HeaderParser.IPV4;
import static io.lutra.packet.HeaderParser.IPV6;

import io.lutra.input.BadInputException;
import io.lutra.packet.Bytes;
import java.util.Arrays;
import java.util.Map;

/** Rewrites other links' frames as Ethernet, the only link that a switch parses. */
final class LinkTypes {
  private static final int NULL = 0;
  private static final int ETHERNET = 1;
  private static final int RAW_BSD = 12;
  private static final int RAW_OPENBSD = 14;
  private static final int RAW = 101;
  private static final int LOOP = 108;
  private static final int COOKED = 113;
  private static final int RAW_IPV4 = 228;
  private static final int RAW_IPV6 = 229;
  private static final int COOKED_V2 = 276;

  private static final Map<Integer, String> UNSUPPORTED_NAMES =
      Map.of(
          9, "PPP",
          104, "Cisco HDLC",
          105, "IEEE 802.11",
          127, "802.11 radiotap",
          189, "Linux USB",
          220, "Linux USB",
          239, "NFLOG",
          253, "Linux netlink");

  private LinkTypes() {}

  /** Works in place, and may overwrite the 14 bytes before the frame. */
  static void toEthernet(int linkType, Frame frame) {
    switch (linkType) {
      case ETHERNET -> {}
      case RAW, RAW_BSD, RAW_OPENBSD, RAW_IPV4, RAW_IPV6 -> replace(frame, 0, ipType(frame, 0));
      case NULL, LOOP -> replace(frame, 4, ipType(frame, 4));
      case COOKED -> replace(frame, 16, typeAt(frame, 14));
      case COOKED_V2 -> replace(frame, 20, typeAt(frame, 0));
      default ->
          throw new BadInputException(
              "link type %d (%s) is not supported; capture on an Ethernet, cooked, raw or loopback link"
                  .formatted(linkType, UNSUPPORTED_NAMES.getOrDefault(linkType, "unknown")));
    }
  }

  private static int typeAt(Frame frame, int at) {
    return at + 2 <= frame.length ? Bytes.u16(frame.bytes, frame.offset + at) : 0;
  }

  private static int ipType(Frame frame, int at) {
    return switch (typeAt(frame, at) >> 12) {
      case 4 -> IPV4;
      case 6 -> IPV6;
      default -> 0;
    };
  }

  private static void replace(Frame frame, int linkHeaderBytes, int etherType) {
    int removed = Math.min(linkHeaderBytes, frame.length);
    frame.offset += removed - ETHERNET_BYTES;
    frame.length -= removed - ETHERNET_BYTES;
    Arrays.fill(frame.bytes, frame.offset, frame.offset + 12, (byte) 0);
    Bytes.put16(frame.bytes, frame.offset + 12, etherType);
  }
}
