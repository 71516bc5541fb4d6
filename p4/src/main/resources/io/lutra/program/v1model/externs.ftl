[#-- How v1model spells what the detector needs. tna/externs.ftl has the same names. --]

[#assign session_type = "bit<32>", green = "V1MODEL_METER_COLOR_GREEN"]

[#macro aligner name][/#macro]

[#function clock name high low]
[#return "(bit<16>) time_ns[${high}:${low}]"]
[/#function]

[#macro random][/#macro]

[#function draw into]
[#return "random(${into}, 0, ${Shares.TOTAL - 1})"]
[/#function]

[#macro counter spec]
    @name(".${spec.p4Name()}") counter(${spec.size()}, CounterType.packets) ${spec?lower_case}_counter;
[/#macro]

[#function count spec index="0"]
[#return "${spec?lower_case}_counter.count(${(index == '0')?then(index, '(bit<32>) (${index})')})"]
[/#function]

[#macro meter]
    @name(".${Mirroring.METER}") meter(${Mirroring.METER_SIZE}, MeterType.packets) rate;
[/#macro]

[#function run_meter into]
[#return "rate.execute_meter(0, ${into})"]
[/#function]

[#macro slot_type][/#macro]

[#macro counter_scratch]
    bit<32> index;
    bit<32> slot;
    bit<32> sum;
[/#macro]

[#macro register name]
    register<bit<32>>(${counters.slots()}) ${name};
[/#macro]

[#-- An action that adds `amount` to the slot of `key`, and reports the sum as `feature`. --]
[#macro update action register key feature amount epoch="epoch"]
[#local max = feature?starts_with("bytes")?then(65535, counters.maxCount())]
    @hidden action ${action}() {
        hash(index, HashAlgorithm.crc32, 32w0, { ${key?join(", ")} }, 32w${counters.slots()});
        ${register}.read(slot, index);
        sum = slot[31:16] == ${epoch} ? slot & 0xFFFF : 0;
[#if amount != "0"]
        sum = sum + (bit<32>) ${amount};
        sum = sum > ${max} ? ${max} : sum;
[/#if]
        ${register}.write(index, ${epoch} ++ sum[15:0]);
        report.${feature} = sum[${feature?starts_with("bytes")?then(15, 7)}:0];
    }
[/#macro]
