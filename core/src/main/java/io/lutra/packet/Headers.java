package io.lutra.packet;

/**
 * The header fields of one frame, zero when absent. One instance is refilled for frame after frame,
 * so parsing allocates nothing.
 *
 * <p>An address is 128 bits in two halves. IPv4 fills the low 32 bits, and ARP gives its protocol
 * addresses.
 */
public final class Headers {
  /** The type after any VLAN tags; zero for an 802.3 length. */
  public int etherType;

  /** The IP header and all that follows it, as the header states it, modulo 2^16. */
  public int ipLength;

  /** The IP protocol, after any IPv6 extension headers. */
  public int protocol;

  public int ttl;
  public int sourcePort;
  public int destinationPort;
  public int tcpFlags;
  public int tcpWindow;
  public long sourceHigh;
  public long sourceLow;
  public long destinationHigh;
  public long destinationLow;

  /** Whether the frame is IP or ARP, and so has addresses to be counted by. */
  public boolean addressed;

  public boolean arpRequest;

  /** The position, in the parsed array, just past the last header: where the payload begins. */
  public int end;

  void clear() {
    etherType = ipLength = protocol = ttl = 0;
    sourcePort = destinationPort = tcpFlags = tcpWindow = 0;
    sourceHigh = sourceLow = destinationHigh = destinationLow = 0;
    addressed = arpRequest = false;
  }
}
