package io.lutra.feature;

import io.lutra.packet.Bytes;
import io.lutra.packet.Headers;
import java.util.zip.CRC32;

/**
 * Bytes in each direction of a conversation. A switch reaches one slot of a register per packet, so
 * each direction has a register, and both directions of a conversation hash to the same slot.
 */
final class ConversationBytes {
  private final EpochRegister[] byDirection;
  private final byte[] key = new byte[7];
  private final CRC32 crc = new CRC32();

  ConversationBytes(int slots) {
    int max = Feature.BYTES_SENT.maxValue();
    byDirection =
        new EpochRegister[] {new EpochRegister(slots, max), new EpochRegister(slots, max)};
  }

  void count(Headers headers, int epoch, int[] features) {
    int source = (int) headers.sourceLow;
    int destination = (int) headers.destinationLow;
    Bytes.put32(key, 0, source ^ destination);
    key[4] = (byte) headers.protocol;
    Bytes.put16(key, 5, headers.sourcePort ^ headers.destinationPort);
    crc.reset();
    crc.update(key);
    int hash = (int) crc.getValue();
    // The sign of a difference is the one comparison of two addresses that Tofino can make.
    int direction = (source - destination) >>> 31;
    features[Feature.BYTES_SENT.ordinal()] =
        byDirection[direction].add(hash, epoch, headers.ipLength);
    features[Feature.BYTES_RECEIVED.ordinal()] = byDirection[1 - direction].add(hash, epoch, 0);
  }
}
