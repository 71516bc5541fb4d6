package io.lutra.cli.programs;

import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.pipeline.Pipeline;
import io.lutra.program.Architecture;
import io.lutra.program.ProgramSource;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "p4", description = "Write the P4 program for a layout, and print its main file.")
final class P4Command implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "MODELS",
      arity = "0..1",
      description = "A model folder or a layout file. With none, the default layout.")
  private @Nullable Path models;

  @Option(names = "--arch", required = true, description = "v1model for BMv2, or tna for Tofino.")
  private Architecture architecture;

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write.")
  private Path out;

  @Option(
      names = "--resident",
      split = ",",
      paramLabel = "MODEL",
      description = "The models to hold. With none: all for v1model, and the default one for tna.")
  private @Nullable List<String> resident;

  @Override
  public void run() {
    Layout layout = models == null ? Layouts.DEFAULT : ModelFolder.readLayout(models);
    try {
      layout.requireSwitchFeatures();
    } catch (BadInputException e) {
      throw e.in(String.valueOf(models));
    }
    Pipeline pipeline =
        resident == null ? architecture.pipeline(layout) : Pipeline.of(layout, resident);
    spec.commandLine().getOut().println(ProgramSource.write(pipeline, architecture, out));
  }
}
