package io.lutra.feature;

import io.lutra.packet.Headers;
import java.util.zip.CRC32;

/**
 * The CRC-32 of the counters' keys. A CRC is linear, so it is the XOR of what each byte adds from
 * its place. Those lookups run side by side and skip an IPv4 address's zeros, which on keys this
 * short is several times faster than {@link CRC32}.
 */
final class KeyCrc {
  private static final int ADDRESS_BYTES = 16;
  private static final int SERVICE_BYTES = 5;
  private static final int FLOW_BYTES = 2 * ADDRESS_BYTES + SERVICE_BYTES;

  /** By a byte's distance from the end of the key, and then by its value. */
  private static final int[] SHARES = new int[FLOW_BYTES << 8];

  private static final int ZERO_ADDRESS = crc(new byte[ADDRESS_BYTES]);
  private static final int ZERO_PAIR = crc(new byte[2 * ADDRESS_BYTES]);
  private static final int ZERO_FLOW = crc(new byte[FLOW_BYTES]);

  static {
    for (int index = 0; index < SHARES.length; index++) {
      byte[] key = new byte[FLOW_BYTES];
      key[FLOW_BYTES - 1 - (index >> 8)] = (byte) index;
      SHARES[index] = crc(key) ^ ZERO_FLOW;
    }
  }

  private KeyCrc() {}

  /** Source, destination, protocol, source port and destination port. */
  static int flow(Headers packet) {
    return ZERO_FLOW
        ^ addresses(packet, SERVICE_BYTES)
        ^ SHARES[(4 << 8) | packet.protocol]
        ^ word((packet.sourcePort << 16) | packet.destinationPort, 0);
  }

  static int source(Headers packet) {
    return ZERO_ADDRESS ^ address(packet.sourceHigh, packet.sourceLow, 0);
  }

  static int destination(Headers packet) {
    return ZERO_ADDRESS ^ address(packet.destinationHigh, packet.destinationLow, 0);
  }

  static int pair(Headers packet) {
    return ZERO_PAIR ^ addresses(packet, 0);
  }

  private static int addresses(Headers packet, int distance) {
    return address(packet.sourceHigh, packet.sourceLow, distance + ADDRESS_BYTES)
        ^ address(packet.destinationHigh, packet.destinationLow, distance);
  }

  private static int address(long high, long low, int distance) {
    int share = word((int) low, distance);
    if (high != 0 || low >>> 32 != 0) {
      share ^=
          word((int) (low >>> 32), distance + 4)
              ^ word((int) high, distance + 8)
              ^ word((int) (high >>> 32), distance + 12);
    }
    return share;
  }

  private static int word(int value, int distance) {
    int at = distance << 8;
    return SHARES[at + (value & 0xFF)]
        ^ SHARES[at + 0x100 + ((value >>> 8) & 0xFF)]
        ^ SHARES[at + 0x200 + ((value >>> 16) & 0xFF)]
        ^ SHARES[at + 0x300 + (value >>> 24)];
  }

  private static int crc(byte[] key) {
    var crc = new CRC32();
    crc.update(key);
    return (int) crc.getValue();
  }
}
