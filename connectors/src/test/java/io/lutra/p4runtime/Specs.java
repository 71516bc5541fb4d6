package io.lutra.p4runtime;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.TextFormat;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import p4.config.v1.P4InfoOuterClass.P4Info;

/** Variations on a switch's description. */
public final class Specs {
  private Specs() {}

  public static SwitchSpec with(SwitchSpec spec, String setting, Object value) {
    ObjectNode tree = Json.MAPPER.valueToTree(spec);
    tree.set(setting, Json.MAPPER.valueToTree(value));
    return Json.read(Json.bytes(tree), SwitchSpec.class);
  }

  /** Files for a software switch, which ignores the binary. It still changes the cookie. */
  public static SwitchSpec.Program program(Path folder, P4Info p4info, String binary)
      throws IOException {
    Path own = Files.createTempDirectory(folder, "program");
    return new SwitchSpec.Program(
        Files.writeString(own.resolve("p4info.txtpb"), TextFormat.printer().printToString(p4info))
            .toString(),
        Files.writeString(own.resolve("binary"), binary).toString(),
        false);
  }
}
