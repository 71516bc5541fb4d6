package io.lutra.cli.switches;

import io.lutra.cli.Lutra;
import io.lutra.feature.CounterSettings;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.model.ModelFolder;
import io.lutra.model.Quantiser;
import io.lutra.model.Scores;
import io.lutra.p4runtime.server.SoftwareSwitch;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code push} for the launcher's class-data archive, since gRPC is most of its start-up. */
public final class PushRehearsal {
  private PushRehearsal() {}

  /** Pushes a tiny model to a switch of its own on loopback, and returns the exit status. */
  public static int run(Path folder) {
    var shape = CascadeShape.tree("tiny", List.of(new Input("ttl", 1, 2)), 2, 1);
    var bins = new Quantiser(new int[] {0, 1}, new int[] {0, 1});
    var model = new Cascade(shape, List.of(bins), List.of(new Lut(new byte[2], Lut.NONE)));
    var layout = new Layout(CounterSettings.DEFAULT, shape.name(), List.of(shape));
    var entry = new Catalogue.Entry(model, new Scores(0, 0, 0, 0));
    ModelFolder.write(folder, new Catalogue(layout, List.of(Catalogue.NORMAL), List.of(entry)));
    try (var device = SoftwareSwitch.start(layout, 1)) {
      String[] push = {"push", folder.toString(), "--switch", device.address(), "--json"};
      return Lutra.commandLine(push).setOut(new PrintWriter(Writer.nullWriter())).execute(push);
    }
  }
}
