package io.lutra.packet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.pcap4j.packet.EthernetPacket;
import org.pcap4j.packet.IpV4Packet;
import org.pcap4j.packet.IpV6Packet;
import org.pcap4j.packet.Packet;
import org.pcap4j.packet.TcpPacket;
import org.pcap4j.packet.UdpPacket;

class HeaderParserTest {
  private static final String ETHERNET = "020000000001 020000000002";
  private static final String TCP_SYN = "c000 0050 00000000 00000000 5002 7210 0000 0000";

  @Property(seed = "1", tries = 2_000)
  void agreesWithPcap4jOnWellFormedFrames(@ForAll long seed) throws Exception {
    byte[] frame = randomFrame(new Random(seed));
    Packet decoded = EthernetPacket.newPacket(frame, 0, frame.length);
    Headers ours = parse(frame);

    IpV4Packet v4 = decoded.get(IpV4Packet.class);
    if (v4 != null) {
      var ip = v4.getHeader();
      assertThat(List.of(ours.etherType, ours.ipLength, ours.ttl))
          .containsExactly(0x0800, ip.getTotalLengthAsInt(), ip.getTtlAsInt());
      assertThat(Prefix.host(ours.sourceHigh, ours.sourceLow))
          .isEqualTo(Prefix.parse(ip.getSrcAddr().getHostAddress()));
    } else {
      var ip = decoded.get(IpV6Packet.class).getHeader();
      assertThat(List.of(ours.etherType, ours.ipLength, ours.ttl))
          .containsExactly(0x86DD, ip.getPayloadLengthAsInt() + 40, ip.getHopLimitAsInt());
      assertThat(Prefix.host(ours.destinationHigh, ours.destinationLow))
          .isEqualTo(Prefix.parse(ip.getDstAddr().getHostAddress()));
    }
    TcpPacket tcp = decoded.get(TcpPacket.class);
    var transport = tcp != null ? tcp.getHeader() : decoded.get(UdpPacket.class).getHeader();
    assertThat(List.of(ours.protocol, ours.sourcePort, ours.destinationPort))
        .containsExactly(
            tcp != null ? 6 : 17,
            transport.getSrcPort().valueAsInt(),
            transport.getDstPort().valueAsInt());
    assertThat(ours.tcpWindow).isEqualTo(tcp == null ? 0 : tcp.getHeader().getWindowAsInt());
    assertThat((ours.tcpFlags & 2) != 0).isEqualTo(tcp != null && tcp.getHeader().getSyn());
  }

  @Property(seed = "2", tries = 5_000)
  void readsNothingOutsideADamagedFrameAndNeedsNoPayload(@ForAll long seed) {
    var random = new Random(seed);
    byte[] whole = randomFrame(random);
    for (int damage = random.nextInt(4); damage > 0; damage--) {
      whole[random.nextInt(whole.length)] = (byte) random.nextInt();
    }
    byte[] frame = Arrays.copyOf(whole, random.nextInt(whole.length + 1));

    Headers headers = parse(frame);

    assertThat(headers.end).isBetween(0, frame.length);
    assertThat(parse(Arrays.copyOf(frame, headers.end)))
        .usingRecursiveComparison()
        .isEqualTo(headers);
  }

  @Test
  void takesAnOffloadedLengthOfZeroAsItStands() {
    Headers headers =
        parse(hex(ETHERNET, "0800 4500 0000 0000 4000 4006 0000 0a000001 0a000002", TCP_SYN));

    assertThat(List.of(headers.ipLength, headers.destinationPort, headers.tcpFlags))
        .containsExactly(0, 80, 2);
  }

  @Test
  void takesTheLengthOfASnappedFrameFromItsHeader() {
    Headers headers =
        parse(hex(ETHERNET, "0800 4500 05dc 0000 4000 4006 0000 0a000001 0a000002 c000 0050"));

    assertThat(List.of(headers.ipLength, headers.protocol, headers.destinationPort))
        .containsExactly(1500, 6, 0);
  }

  @Test
  void findsPortsInTheFirstFragmentAlone() {
    assertThat(
            parse(hex(ETHERNET, "0800 4500 0028 0000 2000 4006 0000 0a000001 0a000002", TCP_SYN))
                .destinationPort)
        .isEqualTo(80);
    assertThat(
            parse(hex(ETHERNET, "0800 4500 0028 0000 2001 4006 0000 0a000001 0a000002", TCP_SYN))
                .destinationPort)
        .isZero();
  }

  @Test
  void countsArpByItsProtocolAddresses() {
    Headers headers =
        parse(
            hex(
                ETHERNET,
                "88a8 0001 8100 0002 0806 0001 0800 06 04 0001 020000000002 0a000001 000000000000 0a000002"));

    assertThat(List.of((long) headers.etherType, headers.sourceLow, headers.destinationLow))
        .containsExactly(0x0806L, 0x0A000001L, 0x0A000002L);
  }

  @Test
  void allocatesNothing() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] frame = randomFrame(new Random(3));
    Headers headers = parse(frame);
    int frames = 200_000;

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < frames; i++) {
      HeaderParser.parse(frame, 0, frame.length, headers);
    }

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(frames);
  }

  private static Headers parse(byte[] frame) {
    var headers = new Headers();
    HeaderParser.parse(frame, 0, frame.length, headers);
    return headers;
  }

  private static byte[] hex(String... parts) {
    return BaseEncoding.base16().lowerCase().decode(String.join("", parts).replace(" ", ""));
  }

  /** Up to two tags, IPv4 with options or IPv6 with an extension, then TCP or UDP. */
  private static byte[] randomFrame(Random random) {
    ByteBuffer frame = ByteBuffer.allocate(256).put(hex(ETHERNET));
    for (int tags = random.nextInt(3); tags > 0; tags--) {
      frame.putShort((short) 0x8100).putShort((short) random.nextInt());
    }
    boolean tcp = random.nextBoolean();
    int payload = random.nextInt(20, 40);
    int transportBytes = (tcp ? 20 : 8) + payload;
    byte protocol = (byte) (tcp ? 6 : 17);
    if (random.nextBoolean()) {
      int optionWords = random.nextInt(11);
      frame.putShort((short) 0x0800).put((byte) (0x45 + optionWords)).put((byte) 0);
      frame.putShort((short) (20 + 4 * optionWords + transportBytes)).putInt(0x4000);
      frame
          .put((byte) random.nextInt())
          .put(protocol)
          .putShort((short) 0)
          .putLong(random.nextLong());
      frame.put(hex("01".repeat(4 * optionWords)));
    } else {
      boolean extension = random.nextBoolean();
      frame
          .putShort((short) 0x86DD)
          .putInt(0x6000_0000)
          .putShort((short) (transportBytes + (extension ? 8 : 0)));
      frame.put(extension ? 60 : protocol).put((byte) random.nextInt());
      random.longs(4).forEach(frame::putLong);
      if (extension) {
        frame.put(protocol).put(hex("00 0104 00000000"));
      }
    }
    frame.putInt(random.nextInt());
    if (tcp) {
      frame
          .putLong(random.nextLong())
          .put((byte) 0x50)
          .put((byte) random.nextInt())
          .putShort((short) random.nextInt())
          .putInt(0);
    } else {
      frame.putShort((short) transportBytes).putShort((short) 0);
    }
    return Arrays.copyOf(frame.array(), frame.position() + payload);
  }
}
