[#assign sources = ["long_extension"] + (HeaderParser.MAX_IPV6_EXTENSIONS - 1..0)?map(i -> "extension_${i}")?sequence + ["ipv6", "ipv4"]]
#ifndef LUTRA_DESCRIBE_P4
#define LUTRA_DESCRIBE_P4

#include "headers.p4"
#include "types.p4"

// Turns LutraParser's headers into the detector's input. Every field is written exactly once, so
// that on Tofino all of this takes one stage.
control LutraDescribe(in lutra_headers_t hdr, out lutra_packet_t packet) {
[#list sources as source]
    @hidden action protocol_from_${source}() {
        packet.protocol = hdr.${source}.${(source == "ipv4")?then("protocol", "next_header")};
    }
[/#list]
    @hidden action no_protocol() {
        packet.protocol = 0;
    }

    // The last header that was parsed names the protocol.
    @hidden table protocol {
        key = {
[#list sources as source]
            hdr.${source}.isValid() : ternary;
[/#list]
        }
        actions = {
[#list sources as source]
            protocol_from_${source};
[/#list]
            no_protocol;
        }
        const entries = {
[#list sources as source]
            (${sources?map(other -> (other == source)?then("true", "_"))?join(", ")}) : protocol_from_${source}();
[/#list]
        }
        const default_action = no_protocol();
    }

    @hidden action network(
            bit<128> source, bit<128> destination, bit<1> addressed, bit<16> length, bit<8> ttl) {
        packet.source = source;
        packet.destination = destination;
        packet.addressed = addressed;
        packet.ip_length = length;
        packet.ttl = ttl;
    }

    @hidden action transport(bit<16> source, bit<16> destination, bit<8> flags, bit<16> window) {
        packet.src_port = source;
        packet.dst_port = destination;
        packet.tcp_flags = flags;
        packet.tcp_window = window;
    }

    apply {
        protocol.apply();

        if (hdr.ipv4.isValid()) {
            network((bit<128>) hdr.ipv4.source, (bit<128>) hdr.ipv4.destination, 1,
                    hdr.ipv4.length, hdr.ipv4.ttl);
        } else if (hdr.ipv6.isValid()) {
            network(hdr.ipv6.source, hdr.ipv6.destination, 1,
                    hdr.ipv6.payload_length + 40, hdr.ipv6.hop_limit);
        } else if (hdr.arp.isValid()) {
            network((bit<128>) hdr.arp.sender, (bit<128>) hdr.arp.target, 1, 0, 0);
        } else {
            network(0, 0, 0, 0, 0);
        }

        if (hdr.tcp.isValid()) {
            transport(hdr.tcp.source_port, hdr.tcp.destination_port, hdr.tcp.flags, hdr.tcp.window);
        } else if (hdr.udp.isValid()) {
            transport(hdr.udp.source_port, hdr.udp.destination_port, 0, 0);
        } else {
            transport(0, 0, 0, 0);
        }

        if (hdr.arp.isValid() && hdr.arp.operation == 1) {
            packet.arp_request = 1;
        } else {
            packet.arp_request = 0;
        }

        if (hdr.ether_type.isValid()) {
            packet.ether_type = hdr.ether_type.value;
        } else {
            packet.ether_type = 0;
        }
    }
}

#endif
