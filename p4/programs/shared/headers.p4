#ifndef LUTRA_HEADERS_P4
#define LUTRA_HEADERS_P4

header lutra_ethernet_h {
    bit<48> destination;
    bit<48> source;
}

header lutra_vlan_h {
    bit<16> tag_type;
    bit<16> tag;
}

// The type after any VLAN tags. An 802.3 length is left in the payload.
header lutra_ether_type_h {
    bit<16> value;
}

header lutra_mpls_h {
    bit<23> label_and_class;
    bit<1> bottom;
    bit<8> ttl;
}

header lutra_arp_h {
    bit<48> address_types;
    bit<16> operation;
    bit<48> sender_hardware;
    bit<32> sender;
    bit<48> target_hardware;
    bit<32> target;
}

header lutra_ipv4_h {
    bit<4> version;
    bit<4> words;
    bit<6> dscp;
    bit<2> ecn;
    bit<16> length;
    bit<16> identification;
    bit<3> flags;
    bit<13> fragment_offset;
    bit<8> ttl;
    bit<8> protocol;
    bit<16> checksum;
    bit<32> source;
    bit<32> destination;
}

header lutra_ipv6_h {
    bit<4> version;
    bit<6> dscp;
    bit<2> ecn;
    bit<20> flow_label;
    bit<16> payload_length;
    bit<8> next_header;
    bit<8> hop_limit;
    bit<128> source;
    bit<128> destination;
}

// The first eight bytes of any IPv6 extension header.
header lutra_extension_h {
    bit<8> next_header;
    bit<8> length;
    bit<13> fragment_offset;
    bit<3> fragment_flags;
    bit<32> rest;
}

// IPv4 options, or the rest of a long extension header, are carried in pieces of these sizes.
header lutra_options_32_h { bit<256> bytes; }
header lutra_options_16_h { bit<128> bytes; }
header lutra_options_8_h { bit<64> bytes; }
header lutra_options_4_h { bit<32> bytes; }

header lutra_tcp_h {
    bit<16> source_port;
    bit<16> destination_port;
    bit<64> sequence_numbers;
    bit<8> data_offset;
    bit<8> flags;
    bit<16> window;
    bit<32> checksum_and_urgent;
}

header lutra_udp_h {
    bit<16> source_port;
    bit<16> destination_port;
    bit<32> length_and_checksum;
}

// In the order of the wire, so a deparser can emit the whole struct.
struct lutra_headers_t {
    lutra_ethernet_h ethernet;
    lutra_vlan_h vlan_0;
    lutra_vlan_h vlan_1;
    lutra_ether_type_h ether_type;
    lutra_mpls_h mpls_0;
    lutra_mpls_h mpls_1;
    lutra_mpls_h mpls_2;
    lutra_mpls_h mpls_3;
    lutra_arp_h arp;
    lutra_ipv4_h ipv4;
    lutra_ipv6_h ipv6;
    lutra_extension_h extension_0;
    lutra_extension_h extension_1;
    lutra_extension_h extension_2;
    lutra_extension_h long_extension;
    lutra_options_32_h options_32;
    lutra_options_16_h options_16;
    lutra_options_8_h options_8;
    lutra_options_4_h options_4;
    lutra_tcp_h tcp;
    lutra_udp_h udp;
}

#endif
