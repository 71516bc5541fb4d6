#include "../shared/types.p4"
#include "../shared/models/cascade.p4"
#include "../shared/models/single.p4"

// Gives the packet to one model, or to none, by the plan's shares. The draw is random: with a flow
// hash, one flood could sit wholly in the uninspected share.
control LutraSelector(
        in bit<1> serving, in bit<1> plan_bank, in bit<1> model_bank, inout lutra_report_t report) {
    bit<16> draw;
    LutraModel_cascade() model_cascade;
    LutraModel_single() model_single;

    @name(".lutra.select.cascade")
    action select_cascade() {
        report.model = 1;
    }
    @name(".lutra.select.single")
    action select_single() {
        report.model = 2;
    }
    @name(".lutra.selector")
    table shares {
        key = {
            plan_bank : exact @name("bank");
            draw : range @name("draw");
        }
        actions = { select_cascade; select_single; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 4;
    }

    apply {
        random(draw, 0, 65535);
        if (serving == 1) {
            switch (shares.apply().action_run) {
                select_cascade: { model_cascade.apply(model_bank, report); }
                select_single: { model_single.apply(model_bank, report); }
            }
        }
    }
}
