#ifndef LUTRA_TYPES_P4
#define LUTRA_TYPES_P4

// What the detector needs to know of a packet. A field that the packet lacks is zero.
struct lutra_packet_t {
    // IPv4 fills the low 32 bits, and ARP gives its protocol addresses.
    bit<128> source;
    bit<128> destination;
    // Whether the packet is IP or ARP, and so has addresses to be counted by.
    bit<1> addressed;
    bit<1> arp_request;
    bit<16> ether_type;
    bit<16> ip_length;
    bit<8> protocol;
    bit<8> ttl;
    bit<16> src_port;
    bit<16> dst_port;
    bit<8> tcp_flags;
    bit<16> tcp_window;
}

// What the switch computed and decided. These 32 bytes go before a mirrored frame.
struct lutra_report_t {
    bit<16> magic;
    bit<4> format;
    // One in 2^sample_shift packets of this verdict is mirrored.
    bit<4> sample_shift;
    // The layout's model id, or 0 if no model inspected the packet.
    bit<4> model;
    // The class id. 0 is normal.
    bit<4> verdict;
    bit<32> version;
    bit<16> ether_type;
    bit<16> ip_length;
    bit<8> protocol;
    bit<8> ttl;
    bit<16> src_port;
    bit<16> dst_port;
    bit<8> tcp_flags;
    bit<16> tcp_window;
    bit<8> flow_packets;
    bit<8> src_new_flows;
    bit<8> dst_new_flows;
    bit<8> pair_new_flows;
    bit<16> bytes_sent;
    bit<16> bytes_received;
    bit<8> arp_requests;
    bit<16> padding;
}

header lutra_report_h {
    lutra_report_t fields;
}

// What the detector asks of the program around it.
struct lutra_result_t {
    bit<1> drop;
    bit<1> mark;
    bit<1> mirror;
}

#endif
