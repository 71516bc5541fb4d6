[#-- Declares tables and actions with the names, widths and sizes that Java gives them. --]

[#function id spec]
[#local name = spec.name?keep_after(".")?replace("^model\\.\\w+\\.", "", "r")?replace(".", "_")]
[#-- The architectures have a match kind of this name. --]
[#return (name == "selector")?then("shares", name)]
[/#function]

[#macro action spec]
[#local parameters = spec.parameters?map(p -> "bit<${p.bits}> ${p.name}")]
    @name(".${spec.name}")
[#if parameters?size <= 3]
    action ${id(spec)}(${parameters?join(", ")}) {
[#else]
    action ${id(spec)}(
[#list parameters?chunk(4) as row]
            ${row?join(", ")}${row?has_next?then(",", ") {")}
[/#list]
[/#if]
[#nested]
    }
[/#macro]

[#-- `reads` has the expression that each of the table's match fields reads. --]
[#macro table spec reads]
    @name(".${spec.name}")
    table ${id(spec)} {
        key = {
[#list spec.fields as field]
            ${reads[field?index]} : ${field.kind?lower_case} @name("${field.name}");
[/#list]
        }
        actions = { [#list spec.actions as each]${id(each)}; [/#list]@defaultonly NoAction; }
        const default_action = NoAction();
        size = ${spec.size};
    }
[/#macro]

[#-- A model's quantisers. The code of input 3 goes to wire3. --]
[#macro bins model]
[#list model.bins as spec]
[@action spec.action]
        wire${spec?index} = code;
[/@action]
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(${spec.size})
[@table spec, ["bank", "report.${spec.fields[1].name}"]/]

[/#list]
[/#macro]
