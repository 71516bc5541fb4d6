[#import "../tables.ftl" as p4]
[#import "../${arch}/externs.ftl" as target]
[#assign plan = pipeline.plan]
#include "../shared/types.p4"

// Decides whether to mark or drop a packet. A class with no entry is forwarded.
control LutraPolicy(
        in bit<1> bank,
        in bit<1> dropping,
        in lutra_packet_t packet,
        in lutra_report_t report,
        inout lutra_result_t result) {
    bit<1> is_allowed = 0;
    bit<1> is_control = 0;
[@target.counter Counter.DROPPED/]

[@p4.action plan.allowList.action]
        is_allowed = 1;
[/@p4.action]
[@p4.table plan.allowList, ["bank", "packet.source[127:64]", "packet.source[63:0]"]/]

[@p4.action plan.controlTraffic.action]
        is_control = 1;
[/@p4.action]
[@p4.table plan.controlTraffic, ["bank"] + PlanTables.CONTROL_FIELDS?map(f -> "packet.${f.column()}")?sequence/]

[@p4.action PlanTables.MARK]
        result.mark = 1;
[/@p4.action]
[@p4.action PlanTables.DROP]
        result.drop = dropping;
[/@p4.action]
[@p4.table plan.policy, ["bank", "report.model", "report.verdict"]/]

    apply {
        if (report.model != 0) {
            ${p4.id(plan.allowList)}.apply();
            ${p4.id(plan.controlTraffic)}.apply();
        }
        if (report.model != 0 && is_allowed == 0 && is_control == 0) {
            ${p4.id(plan.policy)}.apply();
        }
        if (result.drop == 1) {
            ${target.count(Counter.DROPPED)};
        }
    }
}
