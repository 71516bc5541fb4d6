package io.lutra.cli.plans;

import io.lutra.allocation.AllocationSettings;
import io.lutra.allocation.BurstReplay;
import io.lutra.allocation.BurstReplay.Outcome;
import io.lutra.data.Manifest;
import io.lutra.input.Json;
import io.lutra.model.Catalogue;
import io.lutra.model.ModelFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare-plans",
    description = "Replay captures in made-up bursts: the planner's mix against each fixed model.")
final class ComparePlansCommand implements Runnable {
  /** Smaller differences are within the noise of the replay's random draws. */
  private static final double TIE = 0.001;

  /**
   * @param asGoodAsMix fixed models that inspect as much as the mix, as accurately
   */
  record Comparison(
      double minAccuracy,
      double quietPacketsPerSecond,
      double burstPacketsPerSecond,
      Outcome mix,
      List<Outcome> fixed,
      List<String> asGoodAsMix) {}

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "MODELS", description = "From `train --models all`.")
  private Path models;

  @Parameters(index = "1", paramLabel = "DATA", description = "A capture manifest.")
  private Path data;

  @Option(
      names = "--cost",
      paramLabel = "MODEL=SECONDS",
      split = ",",
      description = "A model's time for a packet, or `uninspected`'s. The rest are estimated.")
  private Map<String, Double> costs = new HashMap<>();

  @Option(names = "--min-accuracy", description = "The floor on the mix's balanced accuracy.")
  private double floor = AllocationSettings.DEFAULT.minAccuracy();

  @Option(names = "--switches", defaultValue = "4", description = "How many are simulated.")
  private int switches;

  @Option(names = "--duration", defaultValue = "5m", description = "Simulated time.")
  private Duration duration;

  @Option(names = "--seed", defaultValue = "1", description = "For the bursts and the draws.")
  private long seed;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    Catalogue catalogue = ModelFolder.read(models);
    var traffic = new BurstReplay.Traffic(switches, duration, costs, seed);
    var replay = new BurstReplay(catalogue, Manifest.read(data), traffic);
    Outcome mix =
        replay.run("mix", catalogue.entries(), AllocationSettings.DEFAULT.withMinAccuracy(floor));
    AllocationSettings noFloor = AllocationSettings.DEFAULT.withMinAccuracy(0);
    List<Outcome> fixed =
        catalogue.entries().parallelStream()
            .map(entry -> replay.run(entry.model().name(), List.of(entry), noFloor))
            .toList();
    List<String> asGood =
        fixed.stream()
            .filter(one -> one.inspected() >= mix.inspected() - TIE)
            .filter(one -> one.balancedAccuracy() >= mix.balancedAccuracy() - TIE)
            .map(Outcome::name)
            .toList();
    var result = new Comparison(floor, replay.quietRate(), replay.burstRate(), mix, fixed, asGood);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(result));
    } else {
      print(result, replay, out);
    }
  }

  private static void print(Comparison result, BurstReplay replay, PrintWriter out) {
    out.printf(
        Locale.ROOT,
        "Made-up bursts from %,.0f to %,.0f packets a second; accuracy floor %.4f%n%n",
        result.quietPacketsPerSecond(),
        result.burstPacketsPerSecond(),
        result.minAccuracy());
    out.printf(
        "%-20s  us/packet  Inspected  Balanced accuracy  Over budget  Plan changes%n", "Plan");
    print(result.mix(), "", out);
    for (Outcome one : result.fixed()) {
      print(
          one, String.format(Locale.ROOT, "%.1f", 1e6 * replay.secondsPerPacket(one.name())), out);
    }
    out.println();
    out.println(
        result.asGoodAsMix().isEmpty()
            ? "No fixed model inspects as much as the mix, as accurately."
            : "Mixing gains nothing here. As good on both counts: "
                + String.join(", ", result.asGoodAsMix()));
  }

  private static void print(Outcome outcome, String cost, PrintWriter out) {
    out.printf(
        Locale.ROOT,
        "%-20s  %9s  %8.1f%%  %17.4f  %10.1f%%  %12d%n",
        outcome.name(),
        cost,
        100 * outcome.inspected(),
        outcome.balancedAccuracy(),
        100 * outcome.overBudget(),
        outcome.planChanges());
  }
}
