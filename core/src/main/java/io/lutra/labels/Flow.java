package io.lutra.labels;

import io.lutra.packet.Headers;
import io.lutra.packet.Prefix;

/** One direction of a 5-tuple, with addresses as {@link Headers} holds them. */
public record Flow(
    long sourceHigh,
    long sourceLow,
    long destinationHigh,
    long destinationLow,
    int protocol,
    int sourcePort,
    int destinationPort) {

  public static Flow of(Headers headers) {
    return new Flow(
        headers.sourceHigh,
        headers.sourceLow,
        headers.destinationHigh,
        headers.destinationLow,
        headers.protocol,
        headers.sourcePort,
        headers.destinationPort);
  }

  public Prefix source() {
    return Prefix.host(sourceHigh, sourceLow);
  }

  public Prefix destination() {
    return Prefix.host(destinationHigh, destinationLow);
  }
}
