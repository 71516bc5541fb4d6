[#-- How TNA spells what the detector needs. v1model/externs.ftl has the same names. --]

[#assign session_type = "MirrorId_t", green = "MeterColor_t.GREEN"]

[#-- Only a hash unit can move bits that straddle the clock's containers. --]
[#macro aligner name]
    Hash<bit<16>>(HashAlgorithm_t.IDENTITY) ${name}_aligner;
[/#macro]

[#function clock name high low]
[#return "${name}_aligner.get(time_ns[${high}:${low}])"]
[/#function]

[#macro random]
    Random<bit<${Shares.DRAW_BITS}>>() dice;
[/#macro]

[#function draw into]
[#return "${into} = dice.get()"]
[/#function]

[#macro counter spec]
    @name(".${spec.p4Name()}")
    Counter<bit<64>, bit<8>>(${spec.size()}, CounterType_t.PACKETS) ${spec?lower_case}_counter;
[/#macro]

[#function count spec index="0"]
[#return "${spec?lower_case}_counter.count(${index})"]
[/#function]

[#macro meter]
    @name(".${Mirroring.METER}")
    Meter<bit<8>>(${Mirroring.METER_SIZE}, MeterType_t.PACKETS) rate;
[/#macro]

[#function run_meter into]
[#return "${into} = rate.execute(0)"]
[/#function]

[#macro slot_type]
struct lutra_slot_t {
    bit<16> count;
    bit<16> epoch;
}

[/#macro]

[#macro counter_scratch][/#macro]

[#macro register name]
    Register<lutra_slot_t, bit<${counters.slotBits}>>(${counters.slots()}) ${name};
[/#macro]

[#-- An action that adds `amount` to the slot of `key`, and reports the sum as `feature`. --]
[#macro update action register key feature amount epoch="epoch"]
[#local bits = feature?starts_with("bytes")?then(16, 8)]
    Hash<bit<${counters.slotBits}>>(HashAlgorithm_t.CRC32) ${action}_hash;
    RegisterAction<lutra_slot_t, bit<${counters.slotBits}>, bit<${bits}>>(${register}) ${action}_alu = {
        void apply(inout lutra_slot_t slot, out bit<${bits}> sum) {
            if (slot.epoch != ${epoch}) {
                slot.count = ${amount};
[#if amount == "1"]
            } else if (slot.count < ${counters.maxCount()}) {
                slot.count = slot.count + 1;
[#elseif amount != "0"]
            } else {
                slot.count = slot.count |+| ${amount};
[/#if]
            }
            slot.epoch = ${epoch};
            sum = (bit<${bits}>) slot.count;
        }
    };
    @hidden action ${action}() {
        report.${feature} = ${action}_alu.execute(
            ${action}_hash.get({ ${key?join(", ")} }));
    }
[/#macro]
