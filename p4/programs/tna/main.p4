// The detector in plain port forwarding, for Tofino.
#include <core.p4>
#include <tna.p4>

#include "../shared/describe.p4"
#include "../shared/forwarding.p4"
#include "../shared/mark.p4"
#include "../shared/parser.p4"
#include "detector.p4"

const MirrorType_t REPORT_MIRROR = 1;

// Two tables in one stage cannot write to the same container, and left alone the compiler packs
// these narrow fields together. A program that holds the detector should copy the list.
@pa_solitary("ingress", "meta.packet.addressed")
@pa_solitary("ingress", "meta.packet.arp_request")
@pa_solitary("ingress", "meta.result.drop")
@pa_solitary("ingress", "meta.result.mark")
@pa_solitary("ingress", "meta.result.mirror")
@pa_solitary("ingress", "LutraDetector_serving")
@pa_solitary("ingress", "LutraDetector_policy_is_allowed")
@pa_solitary("ingress", "LutraDetector_policy_is_control")
@pa_solitary("ingress", "LutraDetector_sampler_sampled")
@pa_solitary("ingress", "LutraDetector_counters_epoch")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire0")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire1")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire2")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire3")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire4")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire5")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire6")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire7")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire8")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire9")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire10")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire11")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire12")
@pa_solitary("ingress", "LutraDetector_models_model_cascade_wire13")
struct metadata_t {
    lutra_packet_t packet;
    lutra_result_t result;
    lutra_report_t report;
    MirrorId_t mirror_session;
    bool checksum_is_stale;
}

struct nothing_t {}

parser MainParser(
        packet_in frame,
        out lutra_headers_t hdr,
        out metadata_t meta,
        out ingress_intrinsic_metadata_t intrinsic) {
    state start {
        frame.extract(intrinsic);
        frame.advance(PORT_METADATA_SIZE);
        meta.checksum_is_stale = false;
        LutraParser.apply(frame, hdr);
        transition accept;
    }
}

control MainIngress(
        inout lutra_headers_t hdr,
        inout metadata_t meta,
        in ingress_intrinsic_metadata_t intrinsic,
        in ingress_intrinsic_metadata_from_parser_t from_parser,
        inout ingress_intrinsic_metadata_for_deparser_t to_deparser,
        inout ingress_intrinsic_metadata_for_tm_t to_manager) {
    apply {
        PortForwarding.apply(intrinsic.ingress_port, to_manager.ucast_egress_port);
        LutraDescribe.apply(hdr, meta.packet);
        LutraDetector.apply(meta.packet, intrinsic.ingress_mac_tstamp, meta.report, meta.result);
        // Of the parser's errors, only a damaged frame is a reason to drop. A packet whose headers
        // are cut short is left to the policy, as on other targets.
        if (meta.result.drop == 1 || (from_parser.parser_err & PARSER_ERROR_FCS) != 0) {
            // This bit stops unicast and multicast, but not the mirror.
            to_deparser.drop_ctl = 1;
        } else if (meta.result.mark == 1) {
            LutraMark.apply(hdr, meta.checksum_is_stale);
        }
        if (meta.result.mirror == 1) {
            to_deparser.mirror_type = REPORT_MIRROR;
            meta.mirror_session = LUTRA_MIRROR_SESSION;
        }
    }
}

control MainDeparser(
        packet_out frame,
        inout lutra_headers_t hdr,
        in metadata_t meta,
        in ingress_intrinsic_metadata_for_deparser_t to_deparser) {
    Mirror() mirror;
    Checksum() checksum;

    apply {
        if (to_deparser.mirror_type == REPORT_MIRROR) {
            mirror.emit<lutra_report_h>(meta.mirror_session, { meta.report });
        }
        if (meta.checksum_is_stale) {
            hdr.ipv4.checksum = checksum.update(LUTRA_IPV4_CHECKSUM_FIELDS(hdr));
        }
        frame.emit(hdr);
    }
}

// Egress has nothing to do: a mirror already starts with its report, and its session truncates it.
parser MainEgressParser(
        packet_in frame,
        out nothing_t hdr,
        out nothing_t meta,
        out egress_intrinsic_metadata_t intrinsic) {
    state start {
        frame.extract(intrinsic);
        transition accept;
    }
}

control MainEgress(
        inout nothing_t hdr,
        inout nothing_t meta,
        in egress_intrinsic_metadata_t intrinsic,
        in egress_intrinsic_metadata_from_parser_t from_parser,
        inout egress_intrinsic_metadata_for_deparser_t to_deparser,
        inout egress_intrinsic_metadata_for_output_port_t to_port) {
    apply {}
}

control MainEgressDeparser(
        packet_out frame,
        inout nothing_t hdr,
        in nothing_t meta,
        in egress_intrinsic_metadata_for_deparser_t to_deparser) {
    apply {}
}

Pipeline(MainParser(), MainIngress(), MainDeparser(), MainEgressParser(), MainEgress(), MainEgressDeparser()) pipe;
Switch(pipe) main;
