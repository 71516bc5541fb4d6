package io.lutra.control;

import io.lutra.feature.CounterSettings;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import io.lutra.model.Scores;
import java.util.List;
import java.util.stream.IntStream;

/** Models that read only the destination port, from 0 to 7. */
public final class PortModels {
  static final CascadeShape SHAPE =
      new CascadeShape(
          "cascade",
          List.of(new Input("dst_port", 3, 8)),
          List.of(new CascadeShape.Table(List.of(0), Layout.CLASS_BITS)));
  static final Layout LAYOUT = new Layout(CounterSettings.DEFAULT, "cascade", List.of(SHAPE));

  private PortModels() {}

  /** A catalogue that gives port {@code i} the class {@code verdicts[i]}, and the others normal. */
  public static Catalogue catalogue(List<String> classes, int... verdicts) {
    byte[] outputs = new byte[8];
    IntStream.range(0, verdicts.length).forEach(port -> outputs[port] = (byte) verdicts[port]);
    int[] ports = IntStream.range(0, 8).toArray();
    var model =
        new Cascade(SHAPE, List.of(new Quantiser(ports, ports)), List.of(new Lut(outputs, 0)));
    return new Catalogue(
        LAYOUT, classes, List.of(new Catalogue.Entry(model, new Scores(1, 1, 1, 0))));
  }
}
