package io.lutra.cli.operate;

import io.lutra.data.Manifest;
import io.lutra.demo.Demo;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description =
        "Run the whole loop on this machine: Kafka, Flink, three software switches and a replay.")
final class DemoCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--captures",
      paramLabel = "DATA",
      description = "A manifest to learn from. With none, traffic is made up.")
  private @Nullable Path captures;

  @Option(
      names = "--score-on",
      paramLabel = "DATA",
      description = "A manifest to replay last, without its labels, and score on.")
  private @Nullable Path scoreOn;

  @Option(
      names = "--duration",
      defaultValue = "60s",
      description = "About how long to replay. A retrain under way is waited for.")
  private Duration duration;

  @Option(names = "--json", description = "Print the summary as JSON.")
  private boolean json;

  @Override
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  public Integer call() throws Exception {
    BadInputException.require(duration.toSeconds() >= 1, "--duration must be at least 1s");
    // The board says all that the job's own log would.
    System.setProperty("org.slf4j.simpleLogger.log.io.lutra", "error");
    var demo =
        new Demo(
            Optional.ofNullable(captures).map(Manifest::read),
            Optional.ofNullable(scoreOn).map(Manifest::read),
            duration);
    Demo.Summary summary = demo.run(spec.commandLine().getErr(), System.console() != null);
    PrintWriter out = spec.commandLine().getOut();
    out.println(json ? Json.pretty(summary) : describe(summary));
    return 0;
  }

  private String describe(Demo.Summary summary) {
    return String.format(
        Locale.ROOT,
        """
        Replayed %,d packets of %s, and the switches inspected %,d.
        The job retrained %d times, and installed %d versions and %d plans.
        On the %,d packets inspected %s: macro-F1 %.3f, false alarms %.2f%%.%s""",
        summary.packetsReplayed(),
        summary.madeUpTraffic() ? "made-up traffic" : "captured traffic",
        summary.packetsInspected(),
        summary.retrains(),
        summary.modelsInstalled(),
        summary.plansInstalled(),
        summary.packetsScored(),
        scoreOn == null ? "since the last swap" : "of " + scoreOn,
        summary.macroF1(),
        100 * summary.falseAlarmRate(),
        summary.madeUpTraffic()
            ? "\nMade-up traffic is easy, so these scores say nothing of a real network."
            : "");
  }
}
