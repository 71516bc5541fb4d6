#include "../shared/types.p4"

// Decides whether to mark or drop a packet. A class with no entry is forwarded.
control LutraPolicy(
        in bit<1> bank,
        in bit<1> dropping,
        in lutra_packet_t packet,
        in lutra_report_t report,
        inout lutra_result_t result) {
    bit<1> is_allowed = 0;
    bit<1> is_control = 0;
    @name(".lutra.dropped")
    Counter<bit<64>, bit<8>>(1, CounterType_t.PACKETS) dropped_counter;

    @name(".lutra.spare_source")
    action spare_source() {
        is_allowed = 1;
    }
    @name(".lutra.allow_list")
    table allow_list {
        key = {
            bank : exact @name("bank");
            packet.source[127:64] : ternary @name("source_high");
            packet.source[63:0] : ternary @name("source_low");
        }
        actions = { spare_source; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 512;
    }

    @name(".lutra.spare_protocol")
    action spare_protocol() {
        is_control = 1;
    }
    @name(".lutra.control_traffic")
    table control_traffic {
        key = {
            bank : exact @name("bank");
            packet.ether_type : ternary @name("ether_type");
            packet.protocol : ternary @name("protocol");
            packet.ttl : ternary @name("ttl");
            packet.src_port : ternary @name("src_port");
            packet.dst_port : ternary @name("dst_port");
        }
        actions = { spare_protocol; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 128;
    }

    @name(".lutra.mark")
    action mark() {
        result.mark = 1;
    }
    @name(".lutra.drop")
    action drop() {
        result.drop = dropping;
    }
    @name(".lutra.policy")
    table policy {
        key = {
            bank : exact @name("bank");
            report.model : exact @name("model");
            report.verdict : exact @name("verdict");
        }
        actions = { mark; drop; @defaultonly NoAction; }
        const default_action = NoAction();
        size = 32;
    }

    apply {
        if (report.model != 0) {
            allow_list.apply();
            control_traffic.apply();
        }
        if (report.model != 0 && is_allowed == 0 && is_control == 0) {
            policy.apply();
        }
        if (result.drop == 1) {
            dropped_counter.count(0);
        }
    }
}
