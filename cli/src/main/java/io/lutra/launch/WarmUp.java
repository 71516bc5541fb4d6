package io.lutra.launch;

import com.google.common.io.Resources;
import com.google.common.reflect.ClassPath;
import io.lutra.cli.Lutra;
import io.lutra.cli.switches.PushRehearsal;
import io.lutra.input.Json;
import io.lutra.local.Scratch;
import io.lutra.model.Layouts;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Loads the classes of the short commands, for the launcher's class-data archive. */
public final class WarmUp {
  /** Commands that need a model or a server cannot be run here, but their classes can be loaded. */
  private static final List<String> PACKAGES =
      List.of("io.lutra.", "p4.v1.", "p4.config.", "io.grpc.internal.", "io.grpc.stub.");

  /** A pcap header, and one frame that is an Ethernet header alone. */
  private static final String CAPTURE =
      "d4c3b2a1020004000000000000000000ffff000001000000"
          + "00000000000000000e0000000e000000"
          + "ffffffffffff0200000000010806";

  private WarmUp() {}

  public static void main(String[] arguments) throws IOException {
    runCommands();
    for (ClassPath.ClassInfo type : ClassPath.from(WarmUp.class.getClassLoader()).getAllClasses()) {
      if (PACKAGES.stream().anyMatch(type.getName()::startsWith)) {
        var unused = type.load();
      }
    }
  }

  /** Runs commands on tiny inputs, and returns their exit statuses. */
  static List<Integer> runCommands() throws IOException {
    try (var scratch = new Scratch()) {
      Path capture = Files.write(scratch.resolve("one.pcap"), HexFormat.of().parseHex(CAPTURE));
      Path layout = Files.write(scratch.resolve("layout.json"), Json.bytes(Layouts.DEFAULT));
      return List.of(
          run("--help"),
          run("features", capture),
          run("plan", "--json", copy("problem.json", scratch)),
          run("check-config", copy("lutra.yaml", scratch)),
          run("p4", layout, "--arch", "v1model", "--out", scratch.resolve("p4")),
          PushRehearsal.run(scratch.resolve("models")));
    }
  }

  private static Path copy(String resource, Scratch scratch) throws IOException {
    return Files.write(
        scratch.resolve(resource),
        Resources.toByteArray(Resources.getResource(WarmUp.class, resource)));
  }

  private static int run(Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    return Lutra.commandLine(words).setOut(new PrintWriter(Writer.nullWriter())).execute(words);
  }
}
