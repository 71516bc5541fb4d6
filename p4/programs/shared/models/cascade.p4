#include "../types.p4"

// A cascade of lookup tables. Range tables turn features into codes, each lookup table joins some
// wires into a new one, and the last wire is the class.
control LutraModel_cascade(in bit<1> bank, inout lutra_report_t report) {
    bit<2> wire0 = 0;
    bit<4> wire1 = 0;
    bit<4> wire2 = 0;
    bit<4> wire3 = 0;
    bit<2> wire4 = 0;
    bit<4> wire5 = 0;
    bit<4> wire6 = 0;
    bit<3> wire7 = 0;
    bit<2> wire8 = 0;
    bit<4> wire9 = 0;
    bit<3> wire10 = 0;
    bit<4> wire11 = 0;
    bit<5> wire12 = 0;
    bit<4> wire13 = 0;

    @name(".lutra.model.cascade.set_bins_000")
    action set_bins_000(bit<2> code) {
        wire0 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(16)
    @name(".lutra.model.cascade.bins_000")
    table bins_000 {
        key = {
            bank : exact @name("bank");
            report.protocol : range @name("protocol");
        }
        actions = { set_bins_000; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 16;
    }

    @name(".lutra.model.cascade.set_bins_001")
    action set_bins_001(bit<4> code) {
        wire1 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(48)
    @name(".lutra.model.cascade.bins_001")
    table bins_001 {
        key = {
            bank : exact @name("bank");
            report.tcp_flags : range @name("tcp_flags");
        }
        actions = { set_bins_001; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 48;
    }

    @name(".lutra.model.cascade.set_bins_002")
    action set_bins_002(bit<4> code) {
        wire2 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(32)
    @name(".lutra.model.cascade.bins_002")
    table bins_002 {
        key = {
            bank : exact @name("bank");
            report.ip_length : range @name("ip_length");
        }
        actions = { set_bins_002; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 32;
    }

    @name(".lutra.model.cascade.set_bins_003")
    action set_bins_003(bit<4> code) {
        wire3 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(48)
    @name(".lutra.model.cascade.bins_003")
    table bins_003 {
        key = {
            bank : exact @name("bank");
            report.dst_port : range @name("dst_port");
        }
        actions = { set_bins_003; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 48;
    }

    @name(".lutra.model.cascade.set_bins_004")
    action set_bins_004(bit<2> code) {
        wire4 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(16)
    @name(".lutra.model.cascade.bins_004")
    table bins_004 {
        key = {
            bank : exact @name("bank");
            report.src_port : range @name("src_port");
        }
        actions = { set_bins_004; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 16;
    }

    @name(".lutra.model.cascade.set_bins_005")
    action set_bins_005(bit<4> code) {
        wire5 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(24)
    @name(".lutra.model.cascade.bins_005")
    table bins_005 {
        key = {
            bank : exact @name("bank");
            report.src_new_flows : range @name("src_new_flows");
        }
        actions = { set_bins_005; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 24;
    }

    @name(".lutra.model.cascade.set_bins_006")
    action set_bins_006(bit<4> code) {
        wire6 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(24)
    @name(".lutra.model.cascade.bins_006")
    table bins_006 {
        key = {
            bank : exact @name("bank");
            report.dst_new_flows : range @name("dst_new_flows");
        }
        actions = { set_bins_006; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 24;
    }

    @name(".lutra.model.cascade.set_bins_007")
    action set_bins_007(bit<3> code) {
        wire7 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(16)
    @name(".lutra.model.cascade.bins_007")
    table bins_007 {
        key = {
            bank : exact @name("bank");
            report.arp_requests : range @name("arp_requests");
        }
        actions = { set_bins_007; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 16;
    }

    @name(".lutra.model.cascade.set_bins_008")
    action set_bins_008(bit<2> code) {
        wire8 = code;
    }
    // Tofino would otherwise leave room for only a quarter of the ranges to expand.
    @entries_with_ranges(8)
    @name(".lutra.model.cascade.bins_008")
    table bins_008 {
        key = {
            bank : exact @name("bank");
            report.flow_packets : range @name("flow_packets");
        }
        actions = { set_bins_008; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 8;
    }

    // A miss keeps what is preloaded, so each table's commonest output needs no entries.
    @name(".lutra.model.cascade.set_preload")
    action set_preload(
            bit<4> output_0, bit<3> output_1, bit<4> output_2, bit<5> output_3,
            bit<4> output_4, bit<4> output_5) {
        wire9 = output_0;
        wire10 = output_1;
        wire11 = output_2;
        wire12 = output_3;
        wire13 = output_4;
        report.verdict = output_5;
    }
    @name(".lutra.model.cascade.preload")
    table preload {
        key = {
            bank : exact @name("bank");
        }
        actions = { set_preload; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 2;
    }

    @name(".lutra.model.cascade.set_lut_000")
    action set_lut_000(bit<4> output) {
        wire9 = output;
    }
    @name(".lutra.model.cascade.lut_000")
    table lut_000 {
        key = {
            bank : exact @name("bank");
            wire0 : exact @name("wire_0");
            wire1 : exact @name("wire_1");
            wire2 : exact @name("wire_2");
        }
        actions = { set_lut_000; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 2048;
    }

    @name(".lutra.model.cascade.set_lut_001")
    action set_lut_001(bit<3> output) {
        wire10 = output;
    }
    @name(".lutra.model.cascade.lut_001")
    table lut_001 {
        key = {
            bank : exact @name("bank");
            wire3 : exact @name("wire_3");
            wire4 : exact @name("wire_4");
        }
        actions = { set_lut_001; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 128;
    }

    @name(".lutra.model.cascade.set_lut_002")
    action set_lut_002(bit<4> output) {
        wire11 = output;
    }
    @name(".lutra.model.cascade.lut_002")
    table lut_002 {
        key = {
            bank : exact @name("bank");
            wire5 : exact @name("wire_5");
            wire6 : exact @name("wire_6");
        }
        actions = { set_lut_002; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 512;
    }

    @name(".lutra.model.cascade.set_lut_003")
    action set_lut_003(bit<5> output) {
        wire12 = output;
    }
    @name(".lutra.model.cascade.lut_003")
    table lut_003 {
        key = {
            bank : exact @name("bank");
            wire9 : exact @name("wire_9");
            wire10 : exact @name("wire_10");
        }
        actions = { set_lut_003; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 256;
    }

    @name(".lutra.model.cascade.set_lut_004")
    action set_lut_004(bit<4> output) {
        wire13 = output;
    }
    @name(".lutra.model.cascade.lut_004")
    table lut_004 {
        key = {
            bank : exact @name("bank");
            wire11 : exact @name("wire_11");
            wire7 : exact @name("wire_7");
            wire8 : exact @name("wire_8");
        }
        actions = { set_lut_004; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 1024;
    }

    @name(".lutra.model.cascade.set_lut_005")
    action set_lut_005(bit<4> output) {
        report.verdict = output;
    }
    @name(".lutra.model.cascade.lut_005")
    table lut_005 {
        key = {
            bank : exact @name("bank");
            wire12 : exact @name("wire_12");
            wire13 : exact @name("wire_13");
        }
        actions = { set_lut_005; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 1024;
    }

    apply {
        bins_000.apply();
        bins_001.apply();
        bins_002.apply();
        bins_003.apply();
        bins_004.apply();
        bins_005.apply();
        bins_006.apply();
        bins_007.apply();
        bins_008.apply();
        preload.apply();
        lut_000.apply();
        lut_001.apply();
        lut_002.apply();
        lut_003.apply();
        lut_004.apply();
        lut_005.apply();
    }
}
