package io.lutra.dataplane;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.net.InetAddresses;
import io.lutra.packet.Bytes;
import io.lutra.packet.HeaderParser;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Made-up Ethernet frames. */
public final class Frames {
  private final Random random;
  private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

  private Frames(Random random) {
    this.random = random;
  }

  /** A TCP or UDP packet, or another protocol's, from an IPv4 or IPv6 source. */
  public static byte[] ip(String source, int protocol, int sourcePort, int destinationPort) {
    byte[] address = InetAddresses.forString(source).getAddress();
    var frame = ByteBuffer.allocate(300).position(12);
    if (address.length == 4) {
      frame.putShort((short) HeaderParser.IPV4).putInt(0x4500_0000 | 286).putInt(0);
      frame.put((byte) 64).put((byte) protocol).putShort((short) 0).put(address).putInt(0xC0000263);
      Bytes.put16(frame.array(), 24, ipv4Checksum(frame.array(), 14));
    } else {
      frame.putShort((short) HeaderParser.IPV6).putInt(0x6000_0000).putShort((short) 246);
      frame.put((byte) protocol).put((byte) 64).put(address).putLong(0x2001_0DB8L << 32).putLong(9);
    }
    return frame.putShort((short) sourcePort).putShort((short) destinationPort).array();
  }

  /** What the IPv4 header at this position lacks of a right checksum: zero if it has one. */
  public static int ipv4Checksum(byte[] frame, int at) {
    int sum = 0;
    for (int i = 0; i < (frame[at] & 0x0F) * 4; i += 2) {
      sum += Bytes.u16(frame, at + i);
    }
    return 0xFFFF - ((sum - 1) % 0xFFFF + 1);
  }

  /**
   * Frames that take every path of the parser and pass each of its limits, a third of them cut
   * short. Addresses and ports repeat, so that counters climb.
   */
  public static List<byte[]> awkward(int count, long seed) {
    var random = new Random(seed);
    return Stream.generate(() -> new Frames(random).frame()).limit(count).toList();
  }

  private byte[] frame() {
    noise(12);
    for (int tags = oneOf(0, 0, 0, 0, 1, 2, 3); tags > 0; tags--) {
      out.writeShort(oneOf(0x8100, 0x88A8, 0x9100));
      noise(2);
    }
    int type = oneOf(0x0800, 0x0800, 0x86DD, 0x86DD, 0x0806, 0x8847, 0x88CC, 46, 0x05FF, 0x0600);
    out.writeShort(type);
    if (type == 0x8847) {
      for (int labels = oneOf(1, 2, 3, 4, 5); labels > 0; labels--) {
        out.writeInt((random.nextInt() & ~0x100) | (labels == 1 ? 0x100 : 0));
      }
      type = oneOf(0x0800, 0x86DD, 0);
    }
    switch (type) {
      case 0x0800 -> ipv4();
      case 0x86DD -> ipv6();
      case 0x0806 -> arp();
      default -> noise(30);
    }
    noise(oneOf(0, 7, 200));
    byte[] whole = out.toByteArray();
    return random.nextInt(3) == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole;
  }

  private void arp() {
    noise(6);
    out.writeShort(oneOf(1, 1, 2, 0x0101));
    for (int i = 0; i < 2; i++) {
      noise(6);
      address();
    }
  }

  private void ipv4() {
    int words = random.nextBoolean() ? 5 : random.nextInt(16);
    out.writeByte(0x40 | words);
    noise(1);
    out.writeShort(oneOf(0, 40, 60, 1500, random.nextInt(1 << 16)));
    noise(2);
    out.writeShort(oneOf(0, 0x4000, 0x4000, 0x2000, 1, 0x1000));
    noise(1);
    out.writeByte(oneOf(6, 6, 17, 17, 1, 89, 44));
    noise(2);
    address();
    address();
    noise(Math.max(0, words - 5) * 4);
    transport();
  }

  private void ipv6() {
    int extensions = oneOf(0, 0, 1, 1, 2, 3, 4);
    out.writeInt(0x6000_0000 | random.nextInt(1 << 28));
    out.writeShort(oneOf(0, 20, 65535, random.nextInt(1 << 16)));
    int next = nextHeader(extensions);
    noise(1);
    for (int i = 0; i < 2; i++) {
      out.writeLong((long) oneOf(0, 0x2001_0DB8, 0xFE80_0000) << 32);
      out.writeInt(oneOf(0, 0, -1));
      address();
    }
    while (extensions-- > 0) {
      boolean fragment = next == 44;
      next = nextHeader(extensions);
      int length = random.nextInt(3) == 0 ? random.nextInt(10) : 0;
      out.writeByte(length);
      out.writeShort(oneOf(0, 0, 1, 8));
      noise(fragment ? 4 : 4 + 8 * length);
    }
    transport();
  }

  private int nextHeader(int extensionsLeft) {
    int next = extensionsLeft > 0 ? oneOf(0, 43, 44, 60) : oneOf(6, 6, 17, 17, 58, 51);
    out.writeByte(next);
    return next;
  }

  private void address() {
    out.writeInt(oneOf(0x0A000001, 0x0A000001, 0xC0000202, 0x8A000001, random.nextInt()));
  }

  private void transport() {
    for (int i = 0; i < 2; i++) {
      out.writeShort(oneOf(80, 80, 80, 179, 123, random.nextInt(1 << 16)));
    }
    noise(16);
  }

  private void noise(int bytes) {
    byte[] noise = new byte[bytes];
    random.nextBytes(noise);
    out.write(noise);
  }

  private int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
