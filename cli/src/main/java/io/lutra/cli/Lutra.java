package io.lutra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.lutra.cli.models.ModelCommands;
import io.lutra.cli.operate.OperateCommands;
import io.lutra.cli.plans.PlanCommands;
import io.lutra.cli.programs.ProgramCommands;
import io.lutra.cli.switches.SwitchCommands;
import io.lutra.input.BadInputException;
import io.lutra.input.Durations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** The {@code lutra} command. Results go to standard output, and all else to standard error. */
@Command(
    name = "lutra",
    description = "Keeps neural intrusion detectors running inside P4 switches.",
    version = "Lutra 0.1.0",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    scope = ScopeType.INHERIT)
public final class Lutra {
  /** An entry for the list of commands. The launcher runs the real one, from its own module. */
  @Command(name = "bench", description = "Run benchmarks beside their baselines.")
  private static final class Bench {}

  private Lutra() {}

  public static void main(String[] arguments) {
    exit(commandLine(arguments), arguments);
  }

  /** Building a subcommand takes milliseconds, so only the one that is named is built. */
  public static CommandLine commandLine(String... arguments) {
    List<Class<?>> all =
        Stream.of(
                OperateCommands.ALL,
                List.<Class<?>>of(FeaturesCommand.class),
                ModelCommands.ALL,
                PlanCommands.ALL,
                ProgramCommands.ALL,
                SwitchCommands.ALL)
            .flatMap(List::stream)
            .toList();
    String name = arguments.length == 0 ? "" : arguments[0];
    List<Class<?>> named =
        all.stream().filter(type -> type.getAnnotation(Command.class).name().equals(name)).toList();
    var lutra = new CommandLine(new Lutra());
    (named.isEmpty() ? all : named).forEach(lutra::addSubcommand);
    if (named.isEmpty()) {
      lutra.addSubcommand(new Bench());
    }
    return configure(lutra);
  }

  /** Gives a command the conventions that all share. */
  public static CommandLine configure(CommandLine command) {
    return command
        .registerConverter(Duration.class, Lutra::duration)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((fault, failed, parsed) -> report(fault, failed.getErr()));
  }

  /** Runs the command and ends the process with its status. */
  public static void exit(CommandLine command, String[] arguments) {
    var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    // Libraries print now and then, and must not spoil a result.
    System.setOut(System.err);
    // The default strategy has noted the old stream, and would put it back in place of this writer.
    command.setExecutionStrategy(new CommandLine.RunLast());
    int status = command.setOut(out).execute(arguments);
    System.exit(out.checkError() && status == ExitCode.OK ? ExitCode.SOFTWARE : status);
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (BadInputException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  private static int report(Exception fault, PrintWriter err) {
    for (Throwable cause : Throwables.getCausalChain(fault)) {
      if (cause instanceof BadInputException
          || cause instanceof CommandFailure
          || cause instanceof IOException) {
        err.println("lutra: " + cause.getMessage());
        return cause instanceof BadInputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
      }
    }
    fault.printStackTrace(err);
    return ExitCode.SOFTWARE;
  }
}
