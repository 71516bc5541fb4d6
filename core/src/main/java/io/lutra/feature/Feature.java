package io.lutra.feature;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a switch can compute for a packet. A packet's features travel as an {@code int[]} in this
 * order, which is also their order in a report, so a new one goes last.
 */
public enum Feature {
  ETHER_TYPE(16),
  IP_LENGTH(16),
  PROTOCOL(8),
  TTL(8),
  SRC_PORT(16),
  DST_PORT(16),
  TCP_FLAGS(8),
  TCP_WINDOW(16),
  /** Packets of this flow in this epoch, this one included. A flow is new when this is 1. */
  FLOW_PACKETS(8),
  /** New flows from this source in this epoch. */
  SRC_NEW_FLOWS(8),
  /** New flows to this destination in this epoch. */
  DST_NEW_FLOWS(8),
  /** New flows from this source to this destination in this epoch. */
  PAIR_NEW_FLOWS(8),
  /** IP bytes of this conversation in this packet's direction in this epoch. */
  BYTES_SENT(16),
  /** IP bytes of this conversation in the other direction in this epoch. */
  BYTES_RECEIVED(16),
  /** For an ARP request, its sender's requests in this slow epoch; zero for any other packet. */
  ARP_REQUESTS(8);

  public static final List<Feature> ALL = List.of(values());
  public static final int COUNT = ALL.size();
  public static final List<String> COLUMNS = ALL.stream().map(Feature::column).toList();

  private final int bits;

  Feature(int bits) {
    this.bits = bits;
  }

  public static Optional<Feature> named(String column) {
    return Arrays.stream(values()).filter(feature -> feature.column().equals(column)).findFirst();
  }

  /** The width of the field that holds the value in the switch. */
  public int bits() {
    return bits;
  }

  public int maxValue() {
    return (1 << bits) - 1;
  }

  /** The name in files, in output and in P4. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the value comes from the switch's registers and not from the packet alone. */
  public boolean isCounter() {
    return compareTo(FLOW_PACKETS) >= 0;
  }
}
