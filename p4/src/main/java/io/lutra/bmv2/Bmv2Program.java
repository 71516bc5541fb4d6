package io.lutra.bmv2;

import io.lutra.fleet.SwitchSpec;
import io.lutra.pipeline.Pipeline;
import io.lutra.program.Architecture;
import io.lutra.program.Compiler;
import io.lutra.program.ProgramSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A program compiled for BMv2.
 *
 * @param p4info as text
 * @param deviceConfig BMv2's JSON
 */
public record Bmv2Program(Path p4info, Path deviceConfig) {
  public static final String COMPILER = "p4c-bm2-ss";

  /** The program that was compiled into this folder. */
  public static Bmv2Program in(Path folder) {
    return new Bmv2Program(folder.resolve("p4info.txtpb"), folder.resolve("bmv2.json"));
  }

  /** Writes the pipeline's program into a folder, and compiles it there. */
  public static Bmv2Program compile(Pipeline pipeline, Path folder) throws IOException {
    return compile(ProgramSource.write(pipeline, Architecture.V1MODEL, folder), folder);
  }

  /** Compiles any v1model program into a folder. */
  public static Bmv2Program compile(Path source, Path folder) throws IOException {
    Files.createDirectories(folder);
    Bmv2Program program = in(folder);
    Compiler.run(
        List.of(
            COMPILER,
            "--p4runtime-files",
            program.p4info.toString(),
            "-o",
            program.deviceConfig.toString(),
            source.toString()),
        folder.resolve("compiler.log"));
    return program;
  }

  /** The setting that makes the sink load this program. */
  public SwitchSpec.Program setting(boolean replace) {
    return new SwitchSpec.Program(p4info.toString(), deviceConfig.toString(), replace);
  }
}
