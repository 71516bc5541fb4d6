[#import "../tables.ftl" as p4]
[#import "../${arch}/externs.ftl" as target]
[#assign sampling = pipeline.plan.sampling]
#include "../shared/types.p4"

// Picks the packets to mirror: a random share of each class, up to a rate, so that a flood is not
// amplified. It takes no notice of dropping, or labels would never arrive for what is blocked.
control LutraSampler(
        in bit<1> serving, in bit<1> bank, inout lutra_report_t report, inout lutra_result_t result) {
    bit<${Shares.DRAW_BITS}> draw;
    bit<1> sampled = 0;
    bit<8> colour = 0;
[@target.random/]
[@target.meter/]
[@target.counter Counter.MIRROR_LIMITED/]

[@p4.action sampling.action]
        sampled = 1;
        report.sample_shift = shift;
        ${target.run_meter("colour")};
[/@p4.action]
[@p4.table sampling, ["bank", "report.verdict", "draw"]/]

    apply {
        ${target.draw("draw")};
        if (serving == 1) {
            ${p4.id(sampling)}.apply();
        }
        if (sampled == 1) {
            if (colour == ${target.green}) {
                result.mirror = 1;
            } else {
                ${target.count(Counter.MIRROR_LIMITED)};
            }
        }
    }
}
