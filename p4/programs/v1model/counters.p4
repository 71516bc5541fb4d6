#include "../shared/types.p4"

// The features that outlive a packet. No switch can clear a register from the data plane, so each
// slot pairs its count with the tag of an epoch, and a stale tag reads as zero.
@noWarn("uninitialized-use")
control LutraCounters(in lutra_packet_t packet, in bit<48> time_ns, inout lutra_report_t report) {
    bit<16> epoch;
    bit<16> slow_epoch;
    bit<32> index;
    bit<32> slot;
    bit<32> sum;

    register<bit<32>>(65536) flows;
    @hidden action count_flow() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.source, packet.destination, packet.protocol, packet.src_port, packet.dst_port }, 32w65536);
        flows.read(slot, index);
        sum = slot[31:16] == epoch ? slot & 0xFFFF : 0;
        sum = sum + (bit<32>) 1;
        sum = sum > 255 ? 255 : sum;
        flows.write(index, epoch ++ sum[15:0]);
        report.flow_packets = sum[7:0];
    }

    register<bit<32>>(65536) src_new_flows;
    @hidden action count_src_new_flows() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.source }, 32w65536);
        src_new_flows.read(slot, index);
        sum = slot[31:16] == epoch ? slot & 0xFFFF : 0;
        sum = sum + (bit<32>) 1;
        sum = sum > 255 ? 255 : sum;
        src_new_flows.write(index, epoch ++ sum[15:0]);
        report.src_new_flows = sum[7:0];
    }
    @hidden action read_src_new_flows() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.source }, 32w65536);
        src_new_flows.read(slot, index);
        sum = slot[31:16] == epoch ? slot & 0xFFFF : 0;
        src_new_flows.write(index, epoch ++ sum[15:0]);
        report.src_new_flows = sum[7:0];
    }

    register<bit<32>>(65536) dst_new_flows;
    @hidden action count_dst_new_flows() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.destination }, 32w65536);
        dst_new_flows.read(slot, index);
        sum = slot[31:16] == epoch ? slot & 0xFFFF : 0;
        sum = sum + (bit<32>) 1;
        sum = sum > 255 ? 255 : sum;
        dst_new_flows.write(index, epoch ++ sum[15:0]);
        report.dst_new_flows = sum[7:0];
    }
    @hidden action read_dst_new_flows() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.destination }, 32w65536);
        dst_new_flows.read(slot, index);
        sum = slot[31:16] == epoch ? slot & 0xFFFF : 0;
        dst_new_flows.write(index, epoch ++ sum[15:0]);
        report.dst_new_flows = sum[7:0];
    }

    register<bit<32>>(65536) arp_requests;
    @hidden action count_arp_request() {
        hash(index, HashAlgorithm.crc32, 32w0, { packet.source }, 32w65536);
        arp_requests.read(slot, index);
        sum = slot[31:16] == slow_epoch ? slot & 0xFFFF : 0;
        sum = sum + (bit<32>) 1;
        sum = sum > 255 ? 255 : sum;
        arp_requests.write(index, slow_epoch ++ sum[15:0]);
        report.arp_requests = sum[7:0];
    }

    @hidden action read_clock() {
        epoch = (bit<16>) time_ns[45:30];
    }
    @hidden action read_slow_clock() {
        slow_epoch = (bit<16>) time_ns[45:34];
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
