package io.lutra.pipeline;

import static io.lutra.feature.Feature.DST_PORT;
import static io.lutra.feature.Feature.ETHER_TYPE;
import static io.lutra.feature.Feature.PROTOCOL;
import static io.lutra.feature.Feature.SRC_PORT;
import static io.lutra.feature.Feature.TTL;
import static io.lutra.packet.HeaderParser.ARP;
import static io.lutra.packet.HeaderParser.ICMPV6;
import static io.lutra.packet.HeaderParser.TCP;
import static io.lutra.packet.HeaderParser.UDP;

import io.lutra.feature.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The routing and management protocols, whose loss to a false alarm would take a network down. */
final class ControlTraffic {
  /** 802.3 frames (spanning tree, IS-IS), ARP, LACP, 802.1X, LLDP, PTP and CFM. */
  private static final int[] ETHER_TYPES = {0, ARP, 0x8809, 0x888E, 0x88CC, 0x88F7, 0x8902};

  /** IGMP, RSVP, EIGRP, OSPF, PIM and VRRP. */
  private static final int[] PROTOCOLS = {2, 46, 88, 89, 103, 112};

  /** Multicast listener discovery and neighbour discovery, which no router passes on. */
  private static final int[] ICMPV6_HOP_LIMITS = {1, 255};

  /** SSH, TACACS+, BGP, LDP, NETCONF, gNMI and P4Runtime, in both directions. */
  private static final int[] TCP_PORTS = {22, 49, 179, 646, 830, 9339, 9559};

  /**
   * DHCP, NTP, SNMP, PTP, syslog, RIP, DHCPv6, LDP, RADIUS, HSRP and BFD. Only as destinations: as
   * sources, several are the mark of a reflected flood.
   */
  private static final int[] UDP_PORTS = {
    67, 68, 123, 161, 162, 319, 320, 514, 520, 521, 546, 547, 646, 1812, 1813, 1985, 3784, 3785,
    4784
  };

  private ControlTraffic() {}

  /** Each rule gives the values that some header fields must have. */
  static List<Map<Feature, Integer>> rules() {
    var rules = new ArrayList<Map<Feature, Integer>>();
    for (int type : ETHER_TYPES) {
      rules.add(Map.of(ETHER_TYPE, type));
    }
    for (int protocol : PROTOCOLS) {
      rules.add(Map.of(PROTOCOL, protocol));
    }
    for (int hopLimit : ICMPV6_HOP_LIMITS) {
      rules.add(Map.of(PROTOCOL, ICMPV6, TTL, hopLimit));
    }
    for (int port : TCP_PORTS) {
      rules.add(Map.of(PROTOCOL, TCP, SRC_PORT, port));
      rules.add(Map.of(PROTOCOL, TCP, DST_PORT, port));
    }
    for (int port : UDP_PORTS) {
      rules.add(Map.of(PROTOCOL, UDP, DST_PORT, port));
    }
    return rules;
  }
}
