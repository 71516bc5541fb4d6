[#import "../tables.ftl" as p4]
[#assign first = model.bins?size, last = first + model.luts?size - 1]
[#function wire number]
[#return (number == last)?then("report.verdict", "wire${number}")]
[/#function]
#include "../types.p4"

// A cascade of lookup tables. Range tables turn features into codes, each lookup table joins some
// wires into a new one, and the last wire is the class.
control LutraModel_${model.shape.name}(in bit<1> bank, inout lutra_report_t report) {
[#list 0..<last as number]
    bit<${model.shape.wireBits(number)}> wire${number} = 0;
[/#list]

[@p4.bins model/]
    // A miss keeps what is preloaded, so each table's commonest output needs no entries.
[@p4.action model.preload.action]
[#list model.preload.action.parameters as parameter]
        ${wire(first + parameter?index)} = ${parameter.name};
[/#list]
[/@p4.action]
[@p4.table model.preload, ["bank"]/]

[#list model.luts as lut]
[@p4.action lut.action]
        ${wire(first + lut?index)} = output;
[/@p4.action]
[@p4.table lut, ["bank"] + model.keyWires(lut?index)?map(wire)?sequence/]

[/#list]
    apply {
[#list model.all() as table]
        ${p4.id(table)}.apply();
[/#list]
    }
}
