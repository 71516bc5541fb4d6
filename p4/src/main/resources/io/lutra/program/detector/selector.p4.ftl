[#import "../tables.ftl" as p4]
[#import "../${arch}/externs.ftl" as target]
[#assign selector = pipeline.plan.selector]
#include "../shared/types.p4"
[#list pipeline.models as model]
#include "../shared/models/${model.shape.name}.p4"
[/#list]

// Gives the packet to one model, or to none, by the plan's shares. The draw is random: with a flow
// hash, one flood could sit wholly in the uninspected share.
control LutraSelector(
        in bit<1> serving, in bit<1> plan_bank, in bit<1> model_bank, inout lutra_report_t report) {
    bit<${Shares.DRAW_BITS}> draw;
[@target.random/]
[#list pipeline.models as model]
    LutraModel_${model.shape.name}() model_${model.shape.name};
[/#list]

[#list selector.actions as select]
[@p4.action select]
        report.model = ${pipeline.models[select?index].id};
[/@p4.action]
[/#list]
[@p4.table selector, ["plan_bank", "draw"]/]

    apply {
        ${target.draw("draw")};
        if (serving == 1) {
            switch (${p4.id(selector)}.apply().action_run) {
[#list selector.actions as select]
                ${p4.id(select)}: { model_${pipeline.models[select?index].shape.name}.apply(model_bank, report); }
[/#list]
            }
        }
    }
}
