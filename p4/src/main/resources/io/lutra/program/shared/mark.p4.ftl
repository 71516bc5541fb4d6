#ifndef LUTRA_MARK_P4
#define LUTRA_MARK_P4

#include "headers.p4"

// CS1, the class that networks commonly serve last.
#ifndef LUTRA_ALARM_DSCP
#define LUTRA_ALARM_DSCP 8
#endif

// What the IPv4 checksum of a marked packet is computed from. Invalid options count for nothing.
#define LUTRA_IPV4_CHECKSUM_FIELDS(hdr) { \
    hdr.ipv4.version, hdr.ipv4.words, hdr.ipv4.dscp, hdr.ipv4.ecn, hdr.ipv4.length, \
    hdr.ipv4.identification, hdr.ipv4.flags, hdr.ipv4.fragment_offset, hdr.ipv4.ttl, \
    hdr.ipv4.protocol, hdr.ipv4.source, hdr.ipv4.destination, hdr.options_32.bytes, \
    hdr.options_16.bytes, hdr.options_8.bytes, hdr.options_4.bytes }

// Puts the alarm in the IP header, where the next hop can act on it and no host is confused by it.
control LutraMark(inout lutra_headers_t hdr, inout bool checksum_is_stale) {
    apply {
        if (hdr.ipv4.isValid()) {
            hdr.ipv4.dscp = LUTRA_ALARM_DSCP;
            checksum_is_stale = true;
        } else if (hdr.ipv6.isValid()) {
            hdr.ipv6.dscp = LUTRA_ALARM_DSCP;
        }
    }
}

#endif
