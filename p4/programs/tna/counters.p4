#include "../shared/types.p4"

struct lutra_slot_t {
    bit<16> count;
    bit<16> epoch;
}

// The features that outlive a packet. No switch can clear a register from the data plane, so each
// slot pairs its count with the tag of an epoch, and a stale tag reads as zero.
@noWarn("uninitialized-use")
control LutraCounters(in lutra_packet_t packet, in bit<48> time_ns, inout lutra_report_t report) {
    bit<16> epoch;
    Hash<bit<16>>(HashAlgorithm_t.IDENTITY) epoch_aligner;
    bit<16> slow_epoch;
    Hash<bit<16>>(HashAlgorithm_t.IDENTITY) slow_epoch_aligner;

    Register<lutra_slot_t, bit<16>>(65536) flows;
    Hash<bit<16>>(HashAlgorithm_t.CRC32) count_flow_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(flows) count_flow_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != epoch) {
                slot.count = 1;
            } else if (slot.count < 255) {
                slot.count = slot.count + 1;
            }
            slot.epoch = epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action count_flow() {
        report.flow_packets = count_flow_alu.execute(
            count_flow_hash.get({ packet.source, packet.destination, packet.protocol, packet.src_port, packet.dst_port }));
    }

    Register<lutra_slot_t, bit<16>>(65536) src_new_flows;
    Hash<bit<16>>(HashAlgorithm_t.CRC32) count_src_new_flows_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(src_new_flows) count_src_new_flows_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != epoch) {
                slot.count = 1;
            } else if (slot.count < 255) {
                slot.count = slot.count + 1;
            }
            slot.epoch = epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action count_src_new_flows() {
        report.src_new_flows = count_src_new_flows_alu.execute(
            count_src_new_flows_hash.get({ packet.source }));
    }
    Hash<bit<16>>(HashAlgorithm_t.CRC32) read_src_new_flows_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(src_new_flows) read_src_new_flows_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != epoch) {
                slot.count = 0;
            }
            slot.epoch = epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action read_src_new_flows() {
        report.src_new_flows = read_src_new_flows_alu.execute(
            read_src_new_flows_hash.get({ packet.source }));
    }

    Register<lutra_slot_t, bit<16>>(65536) dst_new_flows;
    Hash<bit<16>>(HashAlgorithm_t.CRC32) count_dst_new_flows_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(dst_new_flows) count_dst_new_flows_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != epoch) {
                slot.count = 1;
            } else if (slot.count < 255) {
                slot.count = slot.count + 1;
            }
            slot.epoch = epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action count_dst_new_flows() {
        report.dst_new_flows = count_dst_new_flows_alu.execute(
            count_dst_new_flows_hash.get({ packet.destination }));
    }
    Hash<bit<16>>(HashAlgorithm_t.CRC32) read_dst_new_flows_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(dst_new_flows) read_dst_new_flows_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != epoch) {
                slot.count = 0;
            }
            slot.epoch = epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action read_dst_new_flows() {
        report.dst_new_flows = read_dst_new_flows_alu.execute(
            read_dst_new_flows_hash.get({ packet.destination }));
    }

    Register<lutra_slot_t, bit<16>>(65536) arp_requests;
    Hash<bit<16>>(HashAlgorithm_t.CRC32) count_arp_request_hash;
    RegisterAction<lutra_slot_t, bit<16>, bit<8>>(arp_requests) count_arp_request_alu = {
        void apply(inout lutra_slot_t slot, out bit<8> sum) {
            if (slot.epoch != slow_epoch) {
                slot.count = 1;
            } else if (slot.count < 255) {
                slot.count = slot.count + 1;
            }
            slot.epoch = slow_epoch;
            sum = (bit<8>) slot.count;
        }
    };
    @hidden action count_arp_request() {
        report.arp_requests = count_arp_request_alu.execute(
            count_arp_request_hash.get({ packet.source }));
    }

    @hidden action read_clock() {
        epoch = epoch_aligner.get(time_ns[45:30]);
    }
    @hidden action read_slow_clock() {
        slow_epoch = slow_epoch_aligner.get(time_ns[45:34]);
    }

    apply {
        read_clock();
        if (packet.addressed == 1) {
            count_flow();
        }
        read_slow_clock();
        if (packet.arp_request == 1) {
            count_arp_request();
        }
        if (report.flow_packets == 1) {
            count_src_new_flows();
            count_dst_new_flows();
        } else if (packet.addressed == 1) {
            read_src_new_flows();
            read_dst_new_flows();
        }
    }
}
