[#macro options bytes]
[#list [32, 16, 8, 4]?filter(piece -> (bytes / piece)?int % 2 == 1) as piece]
        frame.extract(hdr.options_${piece});
[/#list]
[/#macro]
[#-- What may follow when `count` extension headers have been read. --]
[#macro after_extensions count guard=""]
[#local cases = {"LUTRA_TCP": "tcp", "LUTRA_UDP": "udp"}]
[#if count < HeaderParser.MAX_IPV6_EXTENSIONS]
[#local cases += {"LUTRA_FRAGMENT": "fragment_${count}"}]
[#list ["HOP_BY_HOP", "ROUTING", "DESTINATION_OPTIONS"] as kind]
[#local cases += {"LUTRA_${kind}": "extension_${count}"}]
[/#list]
[/#if]
[#list cases as protocol, state]
            ${guard?has_content?then("(${guard}, ${protocol})", protocol)} : ${state};
[/#list]
            default : accept;
[/#macro]
[#macro tag_or_type tags]
        transition select(frame.lookahead<bit<16>>()) {
[#if tags < HeaderParser.MAX_VLAN_TAGS]
            0x8100 : vlan_${tags};
            0x88A8 : vlan_${tags};
            0x9100 : vlan_${tags};
[/#if]
            0x0000 &&& 0xFC00 : accept;
            0x0400 &&& 0xFE00 : accept;
            default : ether_type;
        }
[/#macro]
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
[@tag_or_type 0/]
    }

[#list 0..<HeaderParser.MAX_VLAN_TAGS as i]
    state vlan_${i} {
        frame.extract(hdr.vlan_${i});
[@tag_or_type i + 1/]
    }

[/#list]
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

[#list 0..<HeaderParser.MAX_MPLS_LABELS as i]
    state mpls_${i} {
        frame.extract(hdr.mpls_${i});
        transition select(hdr.mpls_${i}.bottom) {
            1 : mpls_payload;
            default : ${i?has_next?then("mpls_${i + 1}", "accept")};
        }
    }

[/#list]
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
[#list 6..15 as words]
            (0, ${words}) : ipv4_of_${words}_words;
[/#list]
            default : accept;
        }
    }

[#list 6..15 as words]
    state ipv4_of_${words}_words {
[@options (words - 5) * 4/]
        transition ipv4_payload;
    }

[/#list]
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
[@after_extensions 0/]
        }
    }

[#list 0..<HeaderParser.MAX_IPV6_EXTENSIONS as i]
    state fragment_${i} {
        frame.extract(hdr.extension_${i});
        transition select(hdr.extension_${i}.fragment_offset, hdr.extension_${i}.next_header) {
[@after_extensions i + 1 "0"/]
        }
    }

    state extension_${i} {
        transition select(frame.lookahead<bit<16>>()[7:0]) {
            0 : short_extension_${i};
            default : long_extension;
        }
    }

    state short_extension_${i} {
        frame.extract(hdr.extension_${i});
        transition select(hdr.extension_${i}.next_header) {
[@after_extensions i + 1/]
        }
    }

[/#list]
[#assign lengths = 1..<(HeaderParser.MAX_IPV6_EXTENSION_BYTES / 8)]
    // There is room for one header of more than eight bytes, so it ends the chain.
    state long_extension {
        frame.extract(hdr.long_extension);
        transition select(hdr.long_extension.length) {
[#list lengths as length]
            ${length} : extension_of_${8 + 8 * length}_bytes;
[/#list]
            default : accept;
        }
    }

[#list lengths as length]
    state extension_of_${8 + 8 * length}_bytes {
[@options 8 * length/]
        transition long_extension_payload;
    }

[/#list]
    state long_extension_payload {
        transition select(hdr.long_extension.next_header) {
[@after_extensions HeaderParser.MAX_IPV6_EXTENSIONS/]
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
