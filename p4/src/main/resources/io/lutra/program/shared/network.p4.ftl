[#import "../tables.ftl" as p4]
[#function input layer number]
[#return (layer == 0)?then("(bit<32>) wire${number}", "value_${layer - 1}_${number}")]
[/#function]
[#assign output = model.layers?size - 1]
#include "../types.p4"

// An integer network. Each unit is a table whose entry holds its bias and weights, and a pruned
// connection has no term. Sums are two's complement.
control LutraModel_${model.shape.name}(in bit<1> bank, inout lutra_report_t report) {
[#list model.shape.inputs as each]
    bit<${each.bits}> wire${each?index} = 0;
[/#list]
[#list model.layers as layer]
[#list layer as unit]
    bit<32> value_${layer?index}_${unit?index} = 0;
[/#list]
[/#list]

[@p4.bins model/]
[#list model.layers as layer]
[#list layer as unit]
[#assign value = "value_${layer?index}_${unit?index}", parameters = unit.table.action.parameters]
[@p4.action unit.table.action]
        ${value} = ${parameters[0].name}[#list unit.inputs as number]
            + ${parameters[number?counter].name} * ${input(layer?index, number)}[/#list];
[#if layer?has_next]
        ${value} = (int<32>) ${value} < 0 ? 0 : ${value} >> ${model.shape.fractionBits};
[/#if]
[/@p4.action]
[@p4.table unit.table, ["bank"]/]

[/#list]
[/#list]
    apply {
[#list model.all() as table]
        ${p4.id(table)}.apply();
[/#list]

        // The class is the first output with the greatest sum.
        int<32> best = (int<32>) value_${output}_0;
[#list 1..<model.layers[output]?size as unit]
        if ((int<32>) value_${output}_${unit} > best) {
            best = (int<32>) value_${output}_${unit};
            report.verdict = ${unit};
        }
[/#list]
    }
}
