#include "../types.p4"

// A cascade of lookup tables. Range tables turn features into codes, each lookup table joins some
// wires into a new one, and the last wire is the class.
control LutraModel_single(in bit<1> bank, inout lutra_report_t report) {
    bit<3> wire0 = 0;
    bit<3> wire1 = 0;
    bit<3> wire2 = 0;

    @name(".lutra.model.single.set_bins_000")
    action set_bins_000(bit<3> code) {
        wire0 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(32)
    @name(".lutra.model.single.bins_000")
    table bins_000 {
        key = {
            bank : exact @name("bank");
            report.tcp_flags : range @name("tcp_flags");
        }
        actions = { set_bins_000; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 32;
    }

    @name(".lutra.model.single.set_bins_001")
    action set_bins_001(bit<3> code) {
        wire1 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(16)
    @name(".lutra.model.single.bins_001")
    table bins_001 {
        key = {
            bank : exact @name("bank");
            report.src_new_flows : range @name("src_new_flows");
        }
        actions = { set_bins_001; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 16;
    }

    @name(".lutra.model.single.set_bins_002")
    action set_bins_002(bit<3> code) {
        wire2 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(16)
    @name(".lutra.model.single.bins_002")
    table bins_002 {
        key = {
            bank : exact @name("bank");
            report.dst_new_flows : range @name("dst_new_flows");
        }
        actions = { set_bins_002; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 16;
    }

    // A miss keeps what is preloaded, so each table's commonest output needs no entries.
    @name(".lutra.model.single.set_preload")
    action set_preload(bit<4> output_0) {
        report.verdict = output_0;
    }
    @name(".lutra.model.single.preload")
    table preload {
        key = {
            bank : exact @name("bank");
        }
        actions = { set_preload; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 2;
    }

    @name(".lutra.model.single.set_lut_000")
    action set_lut_000(bit<4> output) {
        report.verdict = output;
    }
    @name(".lutra.model.single.lut_000")
    table lut_000 {
        key = {
            bank : exact @name("bank");
            wire0 : exact @name("wire_0");
            wire1 : exact @name("wire_1");
            wire2 : exact @name("wire_2");
        }
        actions = { set_lut_000; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 1024;
    }

    apply {
        bins_000.apply();
        bins_001.apply();
        bins_002.apply();
        preload.apply();
        lut_000.apply();
    }
}
