package io.lutra.bench;

import org.pcap4j.packet.Dot1qVlanTagPacket;
import org.pcap4j.packet.EthernetPacket;
import org.pcap4j.packet.IllegalRawDataException;
import org.pcap4j.packet.IpV4Packet;
import org.pcap4j.packet.IpV6Packet;
import org.pcap4j.packet.Packet;
import org.pcap4j.packet.TcpPacket;
import org.pcap4j.packet.UdpPacket;

/**
 * The baselines' decoder: Lutra's eight header fields, through pcap4j, in one walk of its layers.
 */
final class Pcap4jFields {
  private Pcap4jFields() {}

  /** The sum of the fields, so that none can be optimised away. */
  static long sum(byte[] frame) {
    try {
      EthernetPacket ethernet = EthernetPacket.newPacket(frame, 0, frame.length);
      long sum = Short.toUnsignedInt(ethernet.getHeader().getType().value());
      for (Packet layer = ethernet.getPayload(); layer != null; layer = layer.getPayload()) {
        if (layer instanceof Dot1qVlanTagPacket tag) {
          sum = Short.toUnsignedInt(tag.getHeader().getType().value());
        } else if (layer instanceof IpV4Packet ip) {
          var header = ip.getHeader();
          sum += header.getTotalLengthAsInt() + header.getProtocol().value() + header.getTtlAsInt();
        } else if (layer instanceof IpV6Packet ip) {
          var header = ip.getHeader();
          sum +=
              header.getPayloadLengthAsInt()
                  + header.getNextHeader().value()
                  + header.getHopLimitAsInt();
        } else if (layer instanceof TcpPacket tcp) {
          var header = tcp.getHeader();
          return sum
              + header.getSrcPort().valueAsInt()
              + header.getDstPort().valueAsInt()
              + header.getWindowAsInt()
              + flags(header);
        } else if (layer instanceof UdpPacket udp) {
          return sum
              + udp.getHeader().getSrcPort().valueAsInt()
              + udp.getHeader().getDstPort().valueAsInt();
        }
      }
      return sum;
    } catch (IllegalRawDataException tooShort) {
      return 0;
    }
  }

  private static int flags(TcpPacket.TcpHeader tcp) {
    return (tcp.getFin() ? 1 : 0)
        | (tcp.getSyn() ? 2 : 0)
        | (tcp.getRst() ? 4 : 0)
        | (tcp.getPsh() ? 8 : 0)
        | (tcp.getAck() ? 16 : 0)
        | (tcp.getUrg() ? 32 : 0);
  }
}
