package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.lutra.data.BusyNetwork;
import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.data.Scorer;
import io.lutra.input.Json;
import io.lutra.model.Scores;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "stress",
    description = "Score a model on captures while other traffic fills the counters.")
final class StressCommand implements Runnable {
  private static final int MAX_FLOWS_PER_SECOND = 10_000_000;

  record Result(String condition, long packets, @JsonUnwrapped Scores scores) {}

  @Spec private CommandSpec spec;
  @Mixin private ChosenModel chosen;

  @Parameters(
      index = "1",
      paramLabel = "MANIFEST",
      description = "Labelled captures, which are held in memory.")
  private Path file;

  @Option(
      names = "--flows",
      paramLabel = "RATE",
      split = ",",
      defaultValue = "0,1000,10000,30000,100000,1000000",
      description = "Made-up new flows a second to add.")
  private List<Integer> rates;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    require(
        rates.stream().allMatch(rate -> rate >= 0 && rate <= MAX_FLOWS_PER_SECOND),
        "--flows must be from 0 to %d",
        MAX_FLOWS_PER_SECOND);
    ChosenModel.Loaded loaded = chosen.load();
    Manifest manifest = Manifest.read(file);
    var network = new BusyNetwork(manifest, loaded.catalogue().layout());
    Map<String, Consumer<Consumer<Dataset.Row>>> conditions = new LinkedHashMap<>();
    conditions.put("benign traffic to victims", network::benignToVictims);
    conditions.put("bulk transfers", network::bulkTransfers);
    rates.forEach(
        rate ->
            conditions.put(rate + " new flows a second", rows -> network.underLoad(rate, rows)));

    PrintWriter out = spec.commandLine().getOut();
    if (!json) {
      out.printf("%-28s  %9s  %s%n", "condition", "packets", ModelScores.TITLES);
    }
    List<Result> results = new ArrayList<>();
    conditions.forEach(
        (name, replay) -> {
          var scorer = new Scorer(loaded.catalogue(), loaded.model(), manifest);
          replay.accept(scorer);
          var result =
              new Result(name, Math.round(scorer.confusion().total()), scorer.confusion().scores());
          results.add(result);
          if (!json) {
            out.printf(
                Locale.ROOT,
                "%-28s  %9d  %s%n",
                name,
                result.packets(),
                result.packets() == 0
                    ? "the captures lack what this needs"
                    : ModelScores.cells(result.scores()));
          }
        });
    if (json) {
      out.println(Json.pretty(results));
    }
  }
}
