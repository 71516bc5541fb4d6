// The detector in plain port forwarding, for BMv2.
#include <core.p4>
#include <v1model.p4>

#include "../shared/describe.p4"
#include "../shared/forwarding.p4"
#include "../shared/mark.p4"
#include "../shared/parser.p4"
#include "detector.p4"

const bit<8> KEPT_IN_MIRROR = 1;
const bit<32> INGRESS_CLONE = 1;

// A test can put a time of its own here, such as one that the packet carries.
#ifndef LUTRA_TIME_NS
#define LUTRA_TIME_NS (standard.ingress_global_timestamp * 1000)
#endif

struct headers_t {
    lutra_report_h report;
    lutra_headers_t frame;
}

struct metadata_t {
    @field_list(KEPT_IN_MIRROR)
    lutra_report_t report;
    bool checksum_is_stale;
}

parser MainParser(
        packet_in frame,
        out headers_t hdr,
        inout metadata_t meta,
        inout standard_metadata_t standard) {
    state start {
        LutraParser.apply(frame, hdr.frame);
        transition accept;
    }
}

control MainVerify(inout headers_t hdr, inout metadata_t meta) {
    apply {}
}

control MainIngress(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    lutra_packet_t packet;
    lutra_result_t result;

    apply {
        PortForwarding.apply(standard.ingress_port, standard.egress_spec);
        LutraDescribe.apply(hdr.frame, packet);
        LutraDetector.apply(packet, LUTRA_TIME_NS, meta.report, result);
        if (result.mirror == 1) {
            clone_preserving_field_list(CloneType.I2E, LUTRA_MIRROR_SESSION, KEPT_IN_MIRROR);
        }
        if (result.drop == 1) {
            mark_to_drop(standard);
        } else if (result.mark == 1) {
            LutraMark.apply(hdr.frame, meta.checksum_is_stale);
        }
    }
}

control MainEgress(inout headers_t hdr, inout metadata_t meta, inout standard_metadata_t standard) {
    apply {
        if (standard.instance_type == INGRESS_CLONE) {
            hdr.report = { meta.report };
            // BMv2's clone sessions cannot truncate.
            truncate(LUTRA_MIRROR_BYTES);
        }
    }
}

control MainChecksum(inout headers_t hdr, inout metadata_t meta) {
    apply {
        update_checksum(
            meta.checksum_is_stale,
            LUTRA_IPV4_CHECKSUM_FIELDS(hdr.frame),
            hdr.frame.ipv4.checksum,
            HashAlgorithm.csum16);
    }
}

control MainDeparser(packet_out frame, in headers_t hdr) {
    apply {
        frame.emit(hdr);
    }
}

V1Switch(MainParser(), MainVerify(), MainIngress(), MainEgress(), MainChecksum(), MainDeparser()) main;
