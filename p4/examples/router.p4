// Lutra's detector inside a program that has its own parser, tables and controller.
// Put this file in a folder written by `lutra p4 --arch v1model`, and compile it there.
#include <core.p4>
#include <v1model.p4>

#include "v1model/detector.p4"

header ethernet_h { bit<96> addresses; bit<16> ether_type; }
header ipv4_h {
    bit<8> version_and_words; bit<8> tos; bit<16> length; bit<19> id_and_flags;
    bit<13> fragment_offset; bit<8> ttl; bit<8> protocol; bit<16> checksum;
    bit<32> source; bit<32> destination;
}
header ports_h { bit<16> source; bit<16> destination; }
header tcp_rest_h { bit<72> numbers_and_offset; bit<8> flags; bit<16> window; }

struct headers_t {
    lutra_report_h report;
    ethernet_h ethernet;
    ipv4_h ipv4;
    ports_h ports;
    tcp_rest_h tcp;
}

struct metadata_t {
    @field_list(1) lutra_report_t report;
}

parser Parse(packet_in frame, out headers_t hdr, inout metadata_t meta,
             inout standard_metadata_t standard) {
    state start {
        frame.extract(hdr.ethernet);
        transition select(hdr.ethernet.ether_type) { 0x0800 : ipv4; default : accept; }
    }
    state ipv4 {
        frame.extract(hdr.ipv4);
        transition select(hdr.ipv4.version_and_words, hdr.ipv4.fragment_offset, hdr.ipv4.protocol) {
            (0x45, 0, 6) : tcp;
            (0x45, 0, 17) : udp;
            default : accept;
        }
    }
    state tcp { frame.extract(hdr.ports); frame.extract(hdr.tcp); transition accept; }
    state udp { frame.extract(hdr.ports); transition accept; }
}

control Route(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    action send(bit<9> port) { standard.egress_spec = port; }
    action discard() { mark_to_drop(standard); }
    table routes {
        key = { hdr.ipv4.destination : lpm; }
        actions = { send; discard; }
        default_action = discard();
    }

    apply {
        if (!hdr.ipv4.isValid()) {
            discard();
            return;
        }
        routes.apply();

        // 1. Describe the packet.
        lutra_packet_t packet = {
            source = (bit<128>) hdr.ipv4.source,
            destination = (bit<128>) hdr.ipv4.destination,
            addressed = 1,
            arp_request = 0,
            ether_type = hdr.ethernet.ether_type,
            ip_length = hdr.ipv4.length,
            protocol = hdr.ipv4.protocol,
            ttl = hdr.ipv4.ttl,
            src_port = hdr.ports.isValid() ? hdr.ports.source : 0,
            dst_port = hdr.ports.isValid() ? hdr.ports.destination : 0,
            tcp_flags = hdr.tcp.isValid() ? hdr.tcp.flags : 0,
            tcp_window = hdr.tcp.isValid() ? hdr.tcp.window : 0
        };

        // 2. Ask the detector.
        lutra_result_t result;
        LutraDetector.apply(packet, standard.ingress_global_timestamp * 1000, meta.report, result);

        // 3. Act on its answer.
        if (result.mirror == 1) {
            clone_preserving_field_list(CloneType.I2E, LUTRA_MIRROR_SESSION, 1);
        }
        if (result.drop == 1) {
            discard();
        }
    }
}

control Report(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        // 4. Put the report before each mirrored frame.
        if (standard.instance_type == 1) {
            hdr.report = { meta.report };
            truncate(LUTRA_MIRROR_BYTES);
        }
    }
}

control NoChecksum(inout headers_t hdr, inout metadata_t meta) { apply {} }
control Deparse(packet_out frame, in headers_t hdr) { apply { frame.emit(hdr); } }

V1Switch(Parse(), NoChecksum(), Route(), Report(), NoChecksum(), Deparse()) main;
