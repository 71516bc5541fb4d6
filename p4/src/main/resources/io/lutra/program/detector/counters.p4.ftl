[#import "../${arch}/externs.ftl" as target]
[#assign source = ["packet.source"], destination = ["packet.destination"]]
[#assign flow = source + destination + ["packet.protocol", "packet.src_port", "packet.dst_port"]]
[#assign conversation = ["addresses", "packet.protocol", "ports"]]
[#assign new_flows = {"src_new_flows": source, "dst_new_flows": destination, "pair_new_flows": source + destination}]
[#assign kept_new_flows = new_flows?keys?filter(name -> counted?seq_contains(name))?sequence]
[#assign arp = counted?seq_contains("arp_requests")]
[#assign bytes = counted?seq_contains("bytes_sent") || counted?seq_contains("bytes_received")]
#include "../shared/types.p4"

[@target.slot_type/]
// The features that outlive a packet. No switch can clear a register from the data plane, so each
// slot pairs its count with the tag of an epoch, and a stale tag reads as zero.
@noWarn("uninitialized-use")
control LutraCounters(in lutra_packet_t packet, in bit<48> time_ns, inout lutra_report_t report) {
    bit<16> epoch;
[@target.aligner "epoch"/]
[#if arp]
    bit<16> slow_epoch;
[@target.aligner "slow_epoch"/]
[/#if]
[#if bytes]
    // Both directions of a conversation hash to the same slot, each in a register of its own.
    bit<32> addresses;
    bit<16> ports;
    bit<32> difference;
[/#if]
[@target.counter_scratch/]

[@target.register "flows"/]
[@target.update "count_flow" "flows" flow "flow_packets" "1"/]
[#list kept_new_flows as name]

[@target.register name/]
[@target.update "count_${name}" name new_flows[name] name "1"/]
[@target.update "read_${name}" name new_flows[name] name "0"/]
[/#list]
[#if arp]

[@target.register "arp_requests"/]
[@target.update "count_arp_request" "arp_requests" source "arp_requests" "1" "slow_epoch"/]
[/#if]
[#if bytes]
[#list ["up", "down"] as way]

[@target.register "bytes_${way}"/]
[@target.update "count_bytes_${way}" "bytes_${way}" conversation "bytes_sent" "packet.ip_length"/]
[@target.update "read_bytes_${way}" "bytes_${way}" conversation "bytes_received" "0"/]
[/#list]
[/#if]

    @hidden action read_clock() {
        epoch = ${target.clock("epoch", counters.epochBits + 15, counters.epochBits)};
    }
[#if arp]
    @hidden action read_slow_clock() {
        slow_epoch = ${target.clock("slow_epoch", counters.epochBits + 15, counters.epochBits + CounterSettings.SLOW_EPOCH_BITS)};
    }
[/#if]
[#if bytes]
    @hidden action find_conversation() {
        addresses = packet.source[31:0] ^ packet.destination[31:0];
        ports = packet.src_port ^ packet.dst_port;
        // The sign of a difference is the one comparison of two addresses that Tofino can make.
        difference = packet.source[31:0] - packet.destination[31:0];
    }
[/#if]

    apply {
        read_clock();
        if (packet.addressed == 1) {
            count_flow();
        }
[#if arp]
        read_slow_clock();
        if (packet.arp_request == 1) {
            count_arp_request();
        }
[/#if]
[#if kept_new_flows?has_content]
        if (report.flow_packets == 1) {
[#list kept_new_flows as name]
            count_${name}();
[/#list]
        } else if (packet.addressed == 1) {
[#list kept_new_flows as name]
            read_${name}();
[/#list]
        }
[/#if]
[#if bytes]
        find_conversation();
        if (packet.addressed == 1) {
            if (difference[31:31] == 0) {
                count_bytes_up();
                read_bytes_down();
            } else {
                read_bytes_up();
                count_bytes_down();
            }
        }
[/#if]
    }
}
