#ifndef LUTRA_FORWARDING_P4
#define LUTRA_FORWARDING_P4

// Joins ports in pairs, 0 with 1, 2 with 3 and so on, unless port_map says otherwise. That table is
// the operator's: Lutra neither reads nor writes it.
control PortForwarding(in bit<9> ingress_port, out bit<9> egress_port) {
    @name(".send_to")
    action send_to(bit<9> port) {
        egress_port = port;
    }

    @name(".send_to_partner")
    action send_to_partner() {
        egress_port = ingress_port ^ 1;
    }

    @name(".port_map")
    table port_map {
        key = { ingress_port : exact @name("ingress_port"); }
        actions = { send_to; send_to_partner; }
        const default_action = send_to_partner();
        size = 512;
    }

    apply {
        port_map.apply();
    }
}

#endif
