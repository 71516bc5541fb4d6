#include "../shared/types.p4"

// Picks the packets to mirror: a random share of each class, up to a rate, so that a flood is not
// amplified. It takes no notice of dropping, or labels would never arrive for what is blocked.
control LutraSampler(
        in bit<1> serving, in bit<1> bank, inout lutra_report_t report, inout lutra_result_t result) {
    bit<16> draw;
    bit<1> sampled = 0;
    bit<8> colour = 0;
    @name(".lutra.mirror_rate") meter(1, MeterType.packets) rate;
    @name(".lutra.mirror_limited") counter(1, CounterType.packets) mirror_limited_counter;

    @name(".lutra.sample")
    action sample(bit<4> shift) {
        sampled = 1;
        report.sample_shift = shift;
        rate.execute_meter(0, colour);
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
        random(draw, 0, 65535);
        if (serving == 1) {
            sampling.apply();
        }
        if (sampled == 1) {
            if (colour == V1MODEL_METER_COLOR_GREEN) {
                result.mirror = 1;
            } else {
                mirror_limited_counter.count(0);
            }
        }
    }
}
