package io.lutra.cli.switches;

import static io.lutra.input.BadInputException.require;

import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.sink.Push;
import io.lutra.p4runtime.sink.SinkSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "push", description = "Install one model on one switch, as its next version.")
final class PushCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private SwitchOptions target;

  @Parameters(paramLabel = "MODELS", description = "The folder that train wrote.")
  private Path models;

  @Option(names = "--model", paramLabel = "NAME", description = "In place of the default model.")
  private @Nullable String model;

  @Option(names = "--p4info", paramLabel = "FILE", description = "Of a program to load if need be.")
  private @Nullable String p4info;

  @Option(names = "--device-config", paramLabel = "FILE", description = "That program's binary.")
  private @Nullable String deviceConfig;

  @Option(names = "--replace-program", description = "Load it over another, wiping the switch.")
  private boolean replaceProgram;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "YAML with the keys of a job's policy. With none, every class is forwarded.")
  private @Nullable Path policyFile;

  @Option(names = "--mirror-port", paramLabel = "N", description = "Set up mirroring to this port.")
  private @Nullable Integer mirrorPort;

  @Option(names = "--take-over", description = "Displace a live job or another controller.")
  private boolean takeOver;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  public void run() {
    require(mirrorPort == null || mirrorPort >= 0, "--mirror-port must not be negative");
    SwitchSpec device = target.spec(program(), Optional.ofNullable(mirrorPort));
    Catalogue catalogue = ModelFolder.read(models);
    String chosen = model == null ? catalogue.layout().defaultModel() : model;
    Push.Result result;
    try {
      result =
          Push.run(device, SinkSettings.DEFAULT, catalogue, chosen, policy(catalogue), takeOver);
    } catch (SwitchFault fault) {
      throw target.failure(fault);
    }
    if (result.droppingStopped()) {
      spec.commandLine()
          .getErr()
          .println("Dropping was stopped, and stays off until a policy without drop is pushed.");
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        json
            ? Json.pretty(result)
            : "Installed %s as version %d: %d entries written in %d ms."
                .formatted(
                    chosen, result.version(), result.entriesWritten(), result.installMillis()));
  }

  private Optional<SwitchSpec.Program> program() {
    if (p4info != null && deviceConfig != null) {
      return Optional.of(new SwitchSpec.Program(p4info, deviceConfig, replaceProgram));
    }
    require(p4info == null && deviceConfig == null, "--p4info and --device-config go together");
    require(!replaceProgram, "--replace-program needs --p4info and --device-config");
    return Optional.empty();
  }

  private Policy policy(Catalogue catalogue) {
    if (policyFile == null) {
      return Policy.DEFAULT;
    }
    Policy policy = Yaml.read(policyFile, Policy.class);
    for (String name : policy.actions().keySet()) {
      require(
          catalogue.classes().contains(name),
          "%s: actions: the models have no class '%s'; %s",
          policyFile,
          name,
          Suggestions.forName(name, catalogue.classes()));
    }
    return policy;
  }
}
