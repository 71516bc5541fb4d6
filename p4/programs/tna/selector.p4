#include "../shared/types.p4"
#include "../shared/models/cascade.p4"

// Gives the packet to one model, or to none, by the plan's shares. The draw is random: with a flow
// hash, one flood could sit wholly in the uninspected share.
control LutraSelector(
        in bit<1> serving, in bit<1> plan_bank, in bit<1> model_bank, inout lutra_report_t report) {
    bit<16> draw;
    Random<bit<16>>() dice;
    LutraModel_cascade() model_cascade;

    @name(".lutra.select.cascade")
    action select_cascade() {
        report.model = 1;
    }
    @name(".lutra.selector")
    table shares {
        key = {
            plan_bank : exact @name("bank");
            draw : range @name("draw");
        }
        actions = { select_cascade; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 2;
    }

    apply {
        draw = dice.get();
        if (serving == 1) {
            switch (shares.apply().action_run) {
                select_cascade: { model_cascade.apply(model_bank, report); }
            }
        }
    }
}
