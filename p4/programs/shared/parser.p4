#ifndef LUTRA_PARSER_P4
#define LUTRA_PARSER_P4

#include "headers.p4"

const bit<8> LUTRA_HOP_BY_HOP = 0;
const bit<8> LUTRA_TCP = 6;
const bit<8> LUTRA_UDP = 17;
const bit<8> LUTRA_ROUTING = 43;
const bit<8> LUTRA_FRAGMENT = 44;
const bit<8> LUTRA_DESTINATION_OPTIONS = 60;

// A header that is cut short stays invalid, and the packet goes on to ingress all the same.
parser LutraParser(packet_in frame, out lutra_headers_t hdr) {
    state start {
        frame.extract(hdr.ethernet);
        // Values below 0x0600 are 802.3 lengths.
        transition select(frame.lookahead<bit<16>>()) {
            0x8100 : vlan_0;
            0x88A8 : vlan_0;
            0x9100 : vlan_0;
            0x0000 &&& 0xFC00 : accept;
            0x0400 &&& 0xFE00 : accept;
            default : ether_type;
        }
    }

    state vlan_0 {
        frame.extract(hdr.vlan_0);
        transition select(frame.lookahead<bit<16>>()) {
            0x8100 : vlan_1;
            0x88A8 : vlan_1;
            0x9100 : vlan_1;
            0x0000 &&& 0xFC00 : accept;
            0x0400 &&& 0xFE00 : accept;
            default : ether_type;
        }
    }

    state vlan_1 {
        frame.extract(hdr.vlan_1);
        transition select(frame.lookahead<bit<16>>()) {
            0x0000 &&& 0xFC00 : accept;
            0x0400 &&& 0xFE00 : accept;
            default : ether_type;
        }
    }

    state ether_type {
        frame.extract(hdr.ether_type);
        transition select(hdr.ether_type.value) {
            0x0800 : ipv4;
            0x0806 : arp;
            0x86DD : ipv6;
            0x8847 : mpls_0;
            default : accept;
        }
    }

    state mpls_0 {
        frame.extract(hdr.mpls_0);
        transition select(hdr.mpls_0.bottom) {
            1 : mpls_payload;
            default : mpls_1;
        }
    }

    state mpls_1 {
        frame.extract(hdr.mpls_1);
        transition select(hdr.mpls_1.bottom) {
            1 : mpls_payload;
            default : mpls_2;
        }
    }

    state mpls_2 {
        frame.extract(hdr.mpls_2);
        transition select(hdr.mpls_2.bottom) {
            1 : mpls_payload;
            default : mpls_3;
        }
    }

    state mpls_3 {
        frame.extract(hdr.mpls_3);
        transition select(hdr.mpls_3.bottom) {
            1 : mpls_payload;
            default : accept;
        }
    }

    // MPLS does not name its payload, so the IP version stands in for a type.
    state mpls_payload {
        transition select(frame.lookahead<bit<4>>()) {
            4 : ipv4;
            6 : ipv6;
            default : accept;
        }
    }

    state arp {
        frame.extract(hdr.arp);
        transition accept;
    }

    state ipv4 {
        frame.extract(hdr.ipv4);
        transition select(hdr.ipv4.fragment_offset, hdr.ipv4.words) {
            (0, 5) : ipv4_payload;
            (0, 6) : ipv4_of_6_words;
            (0, 7) : ipv4_of_7_words;
            (0, 8) : ipv4_of_8_words;
            (0, 9) : ipv4_of_9_words;
            (0, 10) : ipv4_of_10_words;
            (0, 11) : ipv4_of_11_words;
            (0, 12) : ipv4_of_12_words;
            (0, 13) : ipv4_of_13_words;
            (0, 14) : ipv4_of_14_words;
            (0, 15) : ipv4_of_15_words;
            default : accept;
        }
    }

    state ipv4_of_6_words {
        frame.extract(hdr.options_4);
        transition ipv4_payload;
    }

    state ipv4_of_7_words {
        frame.extract(hdr.options_8);
        transition ipv4_payload;
    }

    state ipv4_of_8_words {
        frame.extract(hdr.options_8);
        frame.extract(hdr.options_4);
        transition ipv4_payload;
    }

    state ipv4_of_9_words {
        frame.extract(hdr.options_16);
        transition ipv4_payload;
    }

    state ipv4_of_10_words {
        frame.extract(hdr.options_16);
        frame.extract(hdr.options_4);
        transition ipv4_payload;
    }

    state ipv4_of_11_words {
        frame.extract(hdr.options_16);
        frame.extract(hdr.options_8);
        transition ipv4_payload;
    }

    state ipv4_of_12_words {
        frame.extract(hdr.options_16);
        frame.extract(hdr.options_8);
        frame.extract(hdr.options_4);
        transition ipv4_payload;
    }

    state ipv4_of_13_words {
        frame.extract(hdr.options_32);
        transition ipv4_payload;
    }

    state ipv4_of_14_words {
        frame.extract(hdr.options_32);
        frame.extract(hdr.options_4);
        transition ipv4_payload;
    }

    state ipv4_of_15_words {
        frame.extract(hdr.options_32);
        frame.extract(hdr.options_8);
        transition ipv4_payload;
    }

    state ipv4_payload {
        transition select(hdr.ipv4.protocol) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            default : accept;
        }
    }

    state ipv6 {
        frame.extract(hdr.ipv6);
        transition select(hdr.ipv6.next_header) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            LUTRA_FRAGMENT : fragment_0;
            LUTRA_HOP_BY_HOP : extension_0;
            LUTRA_ROUTING : extension_0;
            LUTRA_DESTINATION_OPTIONS : extension_0;
            default : accept;
        }
    }

    state fragment_0 {
        frame.extract(hdr.extension_0);
        transition select(hdr.extension_0.fragment_offset, hdr.extension_0.next_header) {
            (0, LUTRA_TCP) : tcp;
            (0, LUTRA_UDP) : udp;
            (0, LUTRA_FRAGMENT) : fragment_1;
            (0, LUTRA_HOP_BY_HOP) : extension_1;
            (0, LUTRA_ROUTING) : extension_1;
            (0, LUTRA_DESTINATION_OPTIONS) : extension_1;
            default : accept;
        }
    }

    state extension_0 {
        transition select(frame.lookahead<bit<16>>()[7:0]) {
            0 : short_extension_0;
            default : long_extension;
        }
    }

    state short_extension_0 {
        frame.extract(hdr.extension_0);
        transition select(hdr.extension_0.next_header) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            LUTRA_FRAGMENT : fragment_1;
            LUTRA_HOP_BY_HOP : extension_1;
            LUTRA_ROUTING : extension_1;
            LUTRA_DESTINATION_OPTIONS : extension_1;
            default : accept;
        }
    }

    state fragment_1 {
        frame.extract(hdr.extension_1);
        transition select(hdr.extension_1.fragment_offset, hdr.extension_1.next_header) {
            (0, LUTRA_TCP) : tcp;
            (0, LUTRA_UDP) : udp;
            (0, LUTRA_FRAGMENT) : fragment_2;
            (0, LUTRA_HOP_BY_HOP) : extension_2;
            (0, LUTRA_ROUTING) : extension_2;
            (0, LUTRA_DESTINATION_OPTIONS) : extension_2;
            default : accept;
        }
    }

    state extension_1 {
        transition select(frame.lookahead<bit<16>>()[7:0]) {
            0 : short_extension_1;
            default : long_extension;
        }
    }

    state short_extension_1 {
        frame.extract(hdr.extension_1);
        transition select(hdr.extension_1.next_header) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            LUTRA_FRAGMENT : fragment_2;
            LUTRA_HOP_BY_HOP : extension_2;
            LUTRA_ROUTING : extension_2;
            LUTRA_DESTINATION_OPTIONS : extension_2;
            default : accept;
        }
    }

    state fragment_2 {
        frame.extract(hdr.extension_2);
        transition select(hdr.extension_2.fragment_offset, hdr.extension_2.next_header) {
            (0, LUTRA_TCP) : tcp;
            (0, LUTRA_UDP) : udp;
            default : accept;
        }
    }

    state extension_2 {
        transition select(frame.lookahead<bit<16>>()[7:0]) {
            0 : short_extension_2;
            default : long_extension;
        }
    }

    state short_extension_2 {
        frame.extract(hdr.extension_2);
        transition select(hdr.extension_2.next_header) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            default : accept;
        }
    }

    // There is room for one header of more than eight bytes, so it ends the chain.
    state long_extension {
        frame.extract(hdr.long_extension);
        transition select(hdr.long_extension.length) {
            1 : extension_of_16_bytes;
            2 : extension_of_24_bytes;
            3 : extension_of_32_bytes;
            4 : extension_of_40_bytes;
            5 : extension_of_48_bytes;
            6 : extension_of_56_bytes;
            7 : extension_of_64_bytes;
            default : accept;
        }
    }

    state extension_of_16_bytes {
        frame.extract(hdr.options_8);
        transition long_extension_payload;
    }

    state extension_of_24_bytes {
        frame.extract(hdr.options_16);
        transition long_extension_payload;
    }

    state extension_of_32_bytes {
        frame.extract(hdr.options_16);
        frame.extract(hdr.options_8);
        transition long_extension_payload;
    }

    state extension_of_40_bytes {
        frame.extract(hdr.options_32);
        transition long_extension_payload;
    }

    state extension_of_48_bytes {
        frame.extract(hdr.options_32);
        frame.extract(hdr.options_8);
        transition long_extension_payload;
    }

    state extension_of_56_bytes {
        frame.extract(hdr.options_32);
        frame.extract(hdr.options_16);
        transition long_extension_payload;
    }

    state extension_of_64_bytes {
        frame.extract(hdr.options_32);
        frame.extract(hdr.options_16);
        frame.extract(hdr.options_8);
        transition long_extension_payload;
    }

    state long_extension_payload {
        transition select(hdr.long_extension.next_header) {
            LUTRA_TCP : tcp;
            LUTRA_UDP : udp;
            default : accept;
        }
    }

    state tcp {
        frame.extract(hdr.tcp);
        transition accept;
    }

    state udp {
        frame.extract(hdr.udp);
        transition accept;
    }
}

#endif
