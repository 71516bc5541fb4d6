package io.lutra.model;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.model.CascadeShape.Table;
import java.util.List;

/** The layouts that ship with Lutra. */
public final class Layouts {
  /** What a switch is loaded with before any data exists. */
  public static final Layout DEFAULT =
      new Layout(
          CounterSettings.DEFAULT,
          "cascade",
          List.of(
              new CascadeShape(
                  "cascade",
                  List.of(
                      input(Feature.ETHER_TYPE),
                      input(Feature.PROTOCOL),
                      input(Feature.IP_LENGTH),
                      input(Feature.TCP_FLAGS),
                      input(Feature.DST_PORT),
                      input(Feature.FLOW_PACKETS),
                      input(Feature.SRC_NEW_FLOWS),
                      input(Feature.DST_NEW_FLOWS)),
                  List.of(
                      pair(0, 1),
                      pair(2, 3),
                      pair(4, 5),
                      pair(6, 7),
                      pair(8, 9),
                      pair(10, 11),
                      pair(12, 13))),
              new CascadeShape(
                  "single",
                  List.of(input(Feature.TCP_FLAGS), input(Feature.SRC_NEW_FLOWS)),
                  List.of(pair(0, 1)))));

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

  private static Input input(Feature feature) {
    return new Input(feature.column(), 4, 64);
  }

  private static Table pair(int first, int second) {
    return new Table(List.of(first, second), Layout.CLASS_BITS);
  }
}
