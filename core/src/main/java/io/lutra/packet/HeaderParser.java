package io.lutra.packet;

import static io.lutra.packet.Bytes.i64;
import static io.lutra.packet.Bytes.u16;
import static io.lutra.packet.Bytes.u32;
import static io.lutra.packet.Bytes.u8;

/**
 * Reads an Ethernet frame's headers in one pass, as the P4 parser does. No frame is rejected: a
 * header that is cut short counts as absent, and so does all that would follow it.
 */
public final class HeaderParser {
  public static final int ETHERNET_BYTES = 14;
  public static final int IPV4 = 0x0800;
  public static final int ARP = 0x0806;
  public static final int IPV6 = 0x86DD;
  public static final int ICMP = 1;
  public static final int TCP = 6;
  public static final int UDP = 17;
  public static final int ICMPV6 = 58;

  // A switch's parser has no loops, so each repeated header has a limit.
  public static final int MAX_VLAN_TAGS = 2;
  public static final int MAX_MPLS_LABELS = 4;
  public static final int MAX_IPV6_EXTENSIONS = 3;

  /** A switch has room for one extension header of more than 8 bytes, which ends the chain. */
  public static final int MAX_IPV6_EXTENSION_BYTES = 64;

  private static final int SMALLEST_ETHER_TYPE = 0x0600;
  private static final int MPLS = 0x8847;
  private static final int ARP_REQUEST = 1;
  private static final int HOP_BY_HOP = 0;
  private static final int ROUTING = 43;
  private static final int FRAGMENT = 44;
  private static final int DESTINATION_OPTIONS = 60;

  private HeaderParser() {}

  /** Fills {@code out} from the frame in {@code bytes[offset, offset + length)}. */
  public static void parse(byte[] bytes, int offset, int length, Headers out) {
    out.clear();
    int limit = offset + length;
    int at = offset + ETHERNET_BYTES;
    if (at > limit) {
      out.end = offset;
      return;
    }
    int type = u16(bytes, at - 2);
    for (int tags = 0; tags < MAX_VLAN_TAGS && isVlan(type); tags++) {
      if (at + 4 > limit) {
        out.end = at;
        return;
      }
      type = u16(bytes, at + 2);
      at += 4;
    }
    out.etherType = type < SMALLEST_ETHER_TYPE ? 0 : type;
    out.end =
        switch (type) {
          case IPV4 -> ipv4(bytes, at, limit, out);
          case IPV6 -> ipv6(bytes, at, limit, out);
          case ARP -> arp(bytes, at, limit, out);
          case MPLS -> mpls(bytes, at, limit, out);
          default -> at;
        };
  }

  private static boolean isVlan(int type) {
    return type == 0x8100 || type == 0x88A8 || type == 0x9100;
  }

  private static int mpls(byte[] bytes, int start, int limit, Headers out) {
    int at = start;
    for (int labels = 0; labels < MAX_MPLS_LABELS && at + 4 <= limit; labels++) {
      boolean bottom = (bytes[at + 2] & 1) != 0;
      at += 4;
      if (bottom) {
        // MPLS does not name its payload, so the IP version stands in for a type.
        return switch (at < limit ? u8(bytes, at) >> 4 : 0) {
          case 4 -> ipv4(bytes, at, limit, out);
          case 6 -> ipv6(bytes, at, limit, out);
          default -> at;
        };
      }
    }
    return at;
  }

  private static int arp(byte[] bytes, int at, int limit, Headers out) {
    if (at + 28 > limit) {
      return at;
    }
    out.addressed = true;
    out.arpRequest = u16(bytes, at + 6) == ARP_REQUEST;
    out.sourceLow = u32(bytes, at + 14);
    out.destinationLow = u32(bytes, at + 24);
    return at + 28;
  }

  private static int ipv4(byte[] bytes, int at, int limit, Headers out) {
    if (at + 20 > limit) {
      return at;
    }
    out.addressed = true;
    out.ipLength = u16(bytes, at + 2);
    out.ttl = u8(bytes, at + 8);
    out.protocol = u8(bytes, at + 9);
    out.sourceLow = u32(bytes, at + 12);
    out.destinationLow = u32(bytes, at + 16);
    int headerBytes = (bytes[at] & 0x0F) * 4;
    boolean laterFragment = (u16(bytes, at + 6) & 0x1FFF) != 0;
    if (headerBytes < 20 || at + headerBytes > limit || laterFragment) {
      return at + 20;
    }
    return transport(bytes, at + headerBytes, limit, out);
  }

  private static int ipv6(byte[] bytes, int start, int limit, Headers out) {
    int at = start + 40;
    if (at > limit) {
      return start;
    }
    out.addressed = true;
    out.ipLength = (u16(bytes, start + 4) + 40) & 0xFFFF;
    out.protocol = u8(bytes, start + 6);
    out.ttl = u8(bytes, start + 7);
    out.sourceHigh = i64(bytes, start + 8);
    out.sourceLow = i64(bytes, start + 16);
    out.destinationHigh = i64(bytes, start + 24);
    out.destinationLow = i64(bytes, start + 32);
    for (int i = 0; i < MAX_IPV6_EXTENSIONS && isExtension(out.protocol) && at + 8 <= limit; i++) {
      boolean fragment = out.protocol == FRAGMENT;
      int size = fragment ? 8 : 8 + 8 * u8(bytes, at + 1);
      out.protocol = u8(bytes, at);
      boolean laterFragment = fragment && (u16(bytes, at + 2) & 0xFFF8) != 0;
      if (size > MAX_IPV6_EXTENSION_BYTES || at + size > limit || laterFragment) {
        return at + 8;
      }
      at += size;
      if (size > 8) {
        break;
      }
    }
    return transport(bytes, at, limit, out);
  }

  private static boolean isExtension(int protocol) {
    return protocol == HOP_BY_HOP
        || protocol == ROUTING
        || protocol == FRAGMENT
        || protocol == DESTINATION_OPTIONS;
  }

  private static int transport(byte[] bytes, int at, int limit, Headers out) {
    int size =
        switch (out.protocol) {
          case TCP -> 20;
          case UDP -> 8;
          default -> 0;
        };
    if (size == 0 || at + size > limit) {
      return at;
    }
    out.sourcePort = u16(bytes, at);
    out.destinationPort = u16(bytes, at + 2);
    if (out.protocol == TCP) {
      out.tcpFlags = u8(bytes, at + 13);
      out.tcpWindow = u16(bytes, at + 14);
    }
    return at + size;
  }
}
