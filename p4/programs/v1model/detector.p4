#ifndef LUTRA_DETECTOR_P4
#define LUTRA_DETECTOR_P4

#include "../shared/types.p4"
#include "counters.p4"
#include "policy.p4"
#include "sampler.p4"
#include "selector.p4"

const bit<32> LUTRA_MIRROR_SESSION = 76;
const bit<32> LUTRA_MIRROR_BYTES = 212;

// Counts and classifies a packet, and says what should become of it. It changes nothing itself.
// Apply it once, in ingress, to every packet.
control LutraDetector(
        in lutra_packet_t packet,
        in bit<48> time_ns,
        out lutra_report_t report,
        out lutra_result_t result) {
    bit<1> live_key = 0;
    bit<1> serving = 0;
    bit<1> live_model_bank = 0;
    bit<1> live_plan_bank = 0;
    bit<1> may_drop = 0;
    LutraCounters() counters;
    LutraSelector() models;
    LutraPolicy() policy;
    LutraSampler() sampler;
    @name(".lutra.verdicts") counter(256, CounterType.packets) verdicts_counter;
    @name(".lutra.new_flows") counter(1, CounterType.packets) new_flows_counter;

    // One entry names the banks that serve. It is read once, so a packet sees one model and plan.
    @name(".lutra.serve")
    action serve(
            bit<1> model_bank, bit<1> plan_bank, bit<32> version, bit<1> dropping) {
        serving = 1;
        live_model_bank = model_bank;
        live_plan_bank = plan_bank;
        report.version = version;
        may_drop = dropping;
    }
    @name(".lutra.live")
    table live {
        key = {
            live_key : exact @name("layout_515037cc62a2");
        }
        actions = { serve; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 1;
    }

    @hidden action report_headers() {
        report.ether_type = packet.ether_type;
        report.ip_length = packet.ip_length;
        report.protocol = packet.protocol;
        report.ttl = packet.ttl;
        report.src_port = packet.src_port;
        report.dst_port = packet.dst_port;
        report.tcp_flags = packet.tcp_flags;
        report.tcp_window = packet.tcp_window;
    }

    // Tofino 1 finishes one conditional block before it starts another, so here and in the controls
    // below the blocks are kept short and side by side. Nesting them costs stages.
    apply {
        result = { 0, 0, 0 };
        report.magic = 19540;
        report.format = 1;
        report.sample_shift = 0;
        report.model = 0;
        report.verdict = 0;
        report.version = 0;
        report.flow_packets = 0;
        report.src_new_flows = 0;
        report.dst_new_flows = 0;
        report.pair_new_flows = 0;
        report.bytes_sent = 0;
        report.bytes_received = 0;
        report.arp_requests = 0;
        report.padding = 0;
        report_headers();

        live.apply();
        counters.apply(packet, time_ns, report);
        if (report.flow_packets == 1) {
            new_flows_counter.count(0);
        }
        models.apply(serving, live_plan_bank, live_model_bank, report);
        policy.apply(live_plan_bank, may_drop, packet, report, result);
        sampler.apply(serving, live_plan_bank, report, result);
        verdicts_counter.count((bit<32>) (report.model ++ report.verdict));
    }
}

#endif
