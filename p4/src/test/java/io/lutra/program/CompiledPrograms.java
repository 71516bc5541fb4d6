package io.lutra.program;

import com.google.common.hash.Hashing;
import io.lutra.bmv2.Bmv2Program;
import io.lutra.pipeline.Pipeline;
import io.lutra.testing.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Compiles each pipeline once for a JVM. The calling test is skipped without the compiler. */
public final class CompiledPrograms {
  private static final Map<Pipeline, Bmv2Program> BMV2 = new HashMap<>();
  private static final Map<Pipeline, TofinoProgram> TOFINO = new HashMap<>();

  private CompiledPrograms() {}

  public static synchronized Bmv2Program bmv2(Pipeline pipeline) {
    Programs.find(Bmv2Program.COMPILER);
    return once(BMV2, pipeline, folder -> Bmv2Program.compile(pipeline, folder.resolve("bmv2")));
  }

  public static synchronized TofinoProgram tofino(Pipeline pipeline) {
    Programs.find(TofinoProgram.BACK_END);
    return once(TOFINO, pipeline, folder -> TofinoProgram.compile(pipeline, folder.resolve("tna")));
  }

  private interface Compilation<T> {
    T into(Path folder) throws IOException;
  }

  private static <T> T once(Map<Pipeline, T> done, Pipeline pipeline, Compilation<T> compilation) {
    String name = Hashing.murmur3_32_fixed().hashUnencodedChars(pipeline.toString()).toString();
    return done.computeIfAbsent(
        pipeline,
        same -> {
          try {
            return compilation.into(Path.of("target", "programs", name).toAbsolutePath());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
