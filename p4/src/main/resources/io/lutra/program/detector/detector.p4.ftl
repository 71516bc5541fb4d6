[#import "../tables.ftl" as p4]
[#import "../${arch}/externs.ftl" as target]
#ifndef LUTRA_DETECTOR_P4
#define LUTRA_DETECTOR_P4

#include "../shared/types.p4"
#include "counters.p4"
#include "policy.p4"
#include "sampler.p4"
#include "selector.p4"

const ${target.session_type} LUTRA_MIRROR_SESSION = ${Mirroring.SESSION_ID};
const bit<32> LUTRA_MIRROR_BYTES = ${Mirroring.MAX_BYTES};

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
[@target.counter Counter.VERDICTS/]
[@target.counter Counter.NEW_FLOWS/]

    // One entry names the banks that serve. It is read once, so a packet sees one model and plan.
[@p4.action pipeline.live.action]
        serving = 1;
        live_model_bank = model_bank;
        live_plan_bank = plan_bank;
        report.version = version;
        may_drop = dropping;
[/@p4.action]
[@p4.table pipeline.live, ["live_key"]/]

    @hidden action report_headers() {
[#list features?filter(f -> !f.isCounter()) as feature]
        report.${feature.column()} = packet.${feature.column()};
[/#list]
    }

    // Tofino 1 finishes one conditional block before it starts another, so here and in the controls
    // below the blocks are kept short and side by side. Nesting them costs stages.
    apply {
        result = { 0, 0, 0 };
        report.magic = ${Report.MAGIC};
        report.format = ${Report.FORMAT};
        report.sample_shift = 0;
        report.model = 0;
        report.verdict = 0;
        report.version = 0;
[#list features?filter(f -> f.isCounter()) as feature]
        report.${feature.column()} = 0;
[/#list]
        report.padding = 0;
        report_headers();

        ${p4.id(pipeline.live)}.apply();
        counters.apply(packet, time_ns, report);
        if (report.flow_packets == 1) {
            ${target.count(Counter.NEW_FLOWS)};
        }
        models.apply(serving, live_plan_bank, live_model_bank, report);
        policy.apply(live_plan_bank, may_drop, packet, report, result);
        sampler.apply(serving, live_plan_bank, report, result);
        ${target.count(Counter.VERDICTS, "report.model ++ report.verdict")};
    }
}

#endif
