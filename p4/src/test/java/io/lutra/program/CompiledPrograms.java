package io.lutra.program;

import com.google.common.hash.Hashing;
import io.lutra.bmv2.Bmv2Program;
import io.lutra.pipeline.Pipeline;
import io.lutra.testing.Programs;
import io.lutra.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Compiles each program once for all modules' tests, and again when its source or its compiler
 * changes. The calling test is skipped without the compiler.
 */
public final class CompiledPrograms {
  private static final Path CACHE = SharedData.PROJECT_ROOT.resolve("p4/target/programs");

  private CompiledPrograms() {}

  public static Bmv2Program bmv2(Pipeline pipeline) {
    return Bmv2Program.in(
        compiled(pipeline, Architecture.V1MODEL, Bmv2Program.COMPILER, Bmv2Program::compile));
  }

  public static TofinoProgram tofino(Pipeline pipeline) {
    return TofinoProgram.in(
        compiled(pipeline, Architecture.TNA, TofinoProgram.BACK_END, TofinoProgram::compile));
  }

  private interface Compilation {
    void run(Pipeline pipeline, Path folder) throws IOException;
  }

  private static synchronized Path compiled(
      Pipeline pipeline, Architecture architecture, String compiler, Compilation compilation) {
    String inputs =
        new File(Programs.find(compiler)).lastModified()
            + ProgramSource.files(pipeline, architecture).toString();
    Path folder = CACHE.resolve(Hashing.murmur3_128().hashUnencodedChars(inputs).toString());
    Path done = folder.resolve("done");
    try {
      if (!Files.exists(done)) {
        compilation.run(pipeline, folder);
        Files.createFile(done);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return folder.toAbsolutePath();
  }
}
