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
[#list features?filter(f -> !f.isCounter()) as feature]
    bit<${feature.bits()}> ${feature.column()};
[/#list]
}

// What the switch computed and decided. These ${Report.BYTES} bytes go before a mirrored frame.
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
[#list features as feature]
    bit<${feature.bits()}> ${feature.column()};
[/#list]
    bit<${reportPaddingBits}> padding;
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
