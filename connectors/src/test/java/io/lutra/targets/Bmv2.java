package io.lutra.targets;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.model.Layout;
import io.lutra.pipeline.Pipeline;
import io.lutra.program.CompiledPrograms;
import io.lutra.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Real BMv2 for tests. Each method skips the calling test when its tool is not on PATH. */
public final class Bmv2 {
  /** Ports 0 and 1 forward to each other. */
  public static final int MIRROR_PORT = 2;

  private Bmv2() {}

  /** The program with all of a layout's models, compiled once for a JVM. */
  public static Bmv2Program compile(Layout layout) {
    return CompiledPrograms.bmv2(Pipeline.of(layout));
  }

  /** An empty switch on loopback. {@link Bmv2Ports} sends it frames. */
  public static Bmv2Switch start(Path folder) throws IOException {
    Programs.find(Bmv2Switch.PROGRAM);
    return Bmv2Switch.onLoopback(folder.resolve("bmv2.log"));
  }

  /** Tells the sink to load the program into the switch at this address, and to set up mirrors. */
  public static SwitchSpec spec(String address, SwitchSpec.Program program) {
    return Json.read(
        Json.bytes(
            Map.of(
                "name", "bmv2",
                "address", address,
                "deviceId", Bmv2Switch.DEVICE_ID,
                "mirrorPort", MIRROR_PORT,
                "program", program)),
        SwitchSpec.class);
  }
}
