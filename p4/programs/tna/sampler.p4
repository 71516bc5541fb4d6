#include "../shared/types.p4"

// Picks the packets to mirror: a random share of each class, up to a rate, so that a flood is not
// amplified. It takes no notice of dropping, or labels would never arrive for what is blocked.
control LutraSampler(
        in bit<1> serving, in bit<1> bank, inout lutra_report_t report, inout lutra_result_t result) {
    bit<16> draw;
    bit<1> sampled = 0;
    bit<8> colour = 0;
    Random<bit<16>>() dice;
    @name(".lutra.mirror_rate")
    Meter<bit<8>>(1, MeterType_t.PACKETS) rate;
    @name(".lutra.mirror_limited")
    Counter<bit<64>, bit<8>>(1, CounterType_t.PACKETS) mirror_limited_counter;

    @name(".lutra.sample")
    action sample(bit<4> shift) {
        sampled = 1;
        report.sample_shift = shift;
        colour = rate.execute(0);
    }
    @name(".lutra.sampling")
    table sampling {
        key = {
            bank : exact @name("bank");
            report.verdict : exact @name("verdict");
            draw : ternary @name("draw");
        }
        actions = { sample; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 32;
    }

    apply {
        draw = dice.get();
        if (serving == 1) {
            sampling.apply();
        }
        if (sampled == 1) {
            if (colour == MeterColor_t.GREEN) {
                result.mirror = 1;
            } else {
                mirror_limited_counter.count(0);
            }
        }
    }
}
