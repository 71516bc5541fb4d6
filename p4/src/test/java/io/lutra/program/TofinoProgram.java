package io.lutra.program;

import io.lutra.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A program compiled for Tofino 1, in the folder that the compiler filled. */
public record TofinoProgram(Path folder) {
  static final String BACK_END = "p4c-barefoot";

  static TofinoProgram compile(Pipeline pipeline, Path folder) throws IOException {
    Path source = ProgramSource.write(pipeline, Architecture.TNA, folder);
    var program = new TofinoProgram(folder.resolve("out"));
    Compiler.run(
        List.of(
            "p4c",
            "--target=tofino",
            "--arch=tna",
            "-g",
            "--p4runtime-force-std-externs",
            "--p4runtime-files=" + program.p4info(),
            "-o",
            program.folder.toString(),
            source.toString()),
        folder.resolve("compiler.log"));
    return program;
  }

  public Path p4info() {
    return folder.resolve("p4info.txtpb");
  }
}
