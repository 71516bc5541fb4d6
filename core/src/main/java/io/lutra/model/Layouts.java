package io.lutra.model;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.model.CascadeShape.Table;
import java.util.List;

/** The layouts that ship with Lutra. */
public final class Layouts {
  /** One branch says what the packet is and whom it is for, and the other how busy its ends are. */
  private static final CascadeShape CASCADE =
      new CascadeShape(
          "cascade",
          List.of(
              input(Feature.PROTOCOL, 2, 8),
              input(Feature.TCP_FLAGS, 4, 24),
              input(Feature.IP_LENGTH, 4, 16),
              input(Feature.DST_PORT, 4, 24),
              input(Feature.SRC_PORT, 2, 8),
              input(Feature.SRC_NEW_FLOWS, 4, 12),
              input(Feature.DST_NEW_FLOWS, 4, 12),
              input(Feature.ARP_REQUESTS, 3, 8),
              input(Feature.FLOW_PACKETS, 2, 4)),
          List.of(
              new Table(List.of(0, 1, 2), 4), // wire 9: the packet
              new Table(List.of(3, 4), 3), // wire 10: the service
              new Table(List.of(5, 6), 4), // wire 11: new flows at each end
              new Table(List.of(9, 10), 5),
              new Table(List.of(11, 7, 8), 4),
              new Table(List.of(12, 13), Layout.CLASS_BITS)));

  /** Four lookups in place of fifteen, for a software switch that is short of time. */
  private static final CascadeShape SINGLE =
      new CascadeShape(
          "single",
          List.of(
              input(Feature.TCP_FLAGS, 3, 16),
              input(Feature.SRC_NEW_FLOWS, 3, 8),
              input(Feature.DST_NEW_FLOWS, 3, 8)),
          List.of(new Table(List.of(0, 1, 2), Layout.CLASS_BITS)));

  /** What a switch is loaded with before any data exists. */
  public static final Layout DEFAULT =
      new Layout(CounterSettings.DEFAULT, CASCADE.name(), List.of(CASCADE, SINGLE));

  /** The LUT paper's in-switch features come first, so that its 5-table cascade reads just them. */
  private static final List<Feature> PAPER_FEATURES =
      List.of(
          Feature.PROTOCOL,
          Feature.TTL,
          Feature.TCP_WINDOW,
          Feature.IP_LENGTH,
          Feature.BYTES_SENT,
          Feature.BYTES_RECEIVED,
          Feature.TCP_FLAGS,
          Feature.DST_PORT);

  private Layouts() {}

  /** The LUT paper's cascade of 1, 5 or 7 two-input tables over switch features: "lut7x8". */
  public static CascadeShape paperCascade(int tables, int bits) {
    List<Input> inputs =
        PAPER_FEATURES.subList(0, tables + 1).stream()
            .map(feature -> new Input(feature.column(), bits, 1 << bits))
            .toList();
    return CascadeShape.tree("lut" + tables + "x" + bits, inputs, 2, bits);
  }

  private static Input input(Feature feature, int bits, int maxRanges) {
    return new Input(feature.column(), bits, maxRanges);
  }
}
