package io.lutra.cli.operate;

import io.lutra.config.ConfigReference;
import io.lutra.config.Setup;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check-config",
    description =
        "Check the job's YAML file, and the files that it names, without connecting to anything.")
final class CheckConfigCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private ConfigOption config;

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as --config.")
  private @Nullable Path file;

  @Option(names = "--reference", description = "Print the reference page of all settings instead.")
  private boolean reference;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    if (reference) {
      out.append(ConfigReference.markdown()).flush();
      return;
    }
    Setup setup = file == null ? config.setup() : Setup.read(file);
    out.printf(
        "The configuration is valid: %d switches, and the models %s.%n",
        setup.config().switches().size(), String.join(", ", setup.layout().names()));
  }
}
