package io.lutra.program;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.Json;
import io.lutra.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A program compiled for Tofino 1, in the folder that the compiler filled. */
public record TofinoProgram(Path folder) {
  static final String BACK_END = "p4c-barefoot";

  static TofinoProgram in(Path folder) {
    return new TofinoProgram(folder.resolve("out"));
  }

  static void compile(Pipeline pipeline, Path folder) throws IOException {
    Path source = ProgramSource.write(pipeline, Architecture.TNA, folder);
    TofinoProgram program = in(folder);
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
  }

  public Path p4info() {
    return folder.resolve("p4info.txtpb");
  }

  /** What one pipe needs, by the compiler's own reports. */
  record Fit(int stages, int sramBlocks, int tcamBlocks, int ingressCycles) {}

  Fit fit() throws IOException {
    JsonNode stages = report("logs/resources.json").at("/resources/mau/mau_stages");
    JsonNode latencies = report("logs/power.json").get("total_latency");
    return new Fit(
        stages.size(),
        stages.valueStream().mapToInt(stage -> stage.at("/rams/srams").size()).sum(),
        stages.valueStream().mapToInt(stage -> stage.at("/tcams/tcams").size()).sum(),
        latencies
            .valueStream()
            .filter(half -> half.get("gress").asText().equals("ingress"))
            .mapToInt(half -> half.get("latency").asInt())
            .sum());
  }

  Path binary() {
    return folder.resolve("pipe/tofino.bin");
  }

  private JsonNode report(String name) throws IOException {
    return Json.MAPPER.readTree(folder.resolve("pipe").resolve(name).toFile());
  }
}
