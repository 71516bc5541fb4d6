#ifndef LUTRA_DESCRIBE_P4
#define LUTRA_DESCRIBE_P4

#include "headers.p4"
#include "types.p4"

// Turns LutraParser's headers into the detector's input. Every field is written exactly once, so
// that on Tofino all of this takes one stage.
control LutraDescribe(in lutra_headers_t hdr, out lutra_packet_t packet) {
    @hidden action protocol_from_long_extension() {
        packet.protocol = hdr.long_extension.next_header;
    }
    @hidden action protocol_from_extension_2() {
        packet.protocol = hdr.extension_2.next_header;
    }
    @hidden action protocol_from_extension_1() {
        packet.protocol = hdr.extension_1.next_header;
    }
    @hidden action protocol_from_extension_0() {
        packet.protocol = hdr.extension_0.next_header;
    }
    @hidden action protocol_from_ipv6() {
        packet.protocol = hdr.ipv6.next_header;
    }
    @hidden action protocol_from_ipv4() {
        packet.protocol = hdr.ipv4.protocol;
    }
    @hidden action no_protocol() {
        packet.protocol = 0;
    }

    // The last header that was parsed names the protocol.
    @hidden table protocol {
        key = {
            hdr.long_extension.isValid() : ternary;
            hdr.extension_2.isValid() : ternary;
            hdr.extension_1.isValid() : ternary;
            hdr.extension_0.isValid() : ternary;
            hdr.ipv6.isValid() : ternary;
            hdr.ipv4.isValid() : ternary;
        }
        actions = {
            protocol_from_long_extension;
            protocol_from_extension_2;
            protocol_from_extension_1;
            protocol_from_extension_0;
            protocol_from_ipv6;
            protocol_from_ipv4;
            no_protocol;
        }
        const entries = {
            (true, _, _, _, _, _) : protocol_from_long_extension();
            (_, true, _, _, _, _) : protocol_from_extension_2();
            (_, _, true, _, _, _) : protocol_from_extension_1();
            (_, _, _, true, _, _) : protocol_from_extension_0();
            (_, _, _, _, true, _) : protocol_from_ipv6();
            (_, _, _, _, _, true) : protocol_from_ipv4();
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
