package io.lutra.bench;

import io.lutra.cli.Lutra;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lutra bench}. It has a main of its own, so that no other command loads the baselines. */
@Command(
    name = "lutra bench",
    description = "Run benchmarks, each beside its baseline.",
    mixinStandardHelpOptions = true)
public final class BenchCommand implements Callable<Integer> {
  private static final List<String> USUAL =
      List.of("parse", "ingest", "ingest-frames", "update", "retrain", "plan");

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      description =
          "With none: parse, ingest, ingest-frames, update, retrain and plan. The others are scaling, growth, react and adapt.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--data",
      defaultValue = "${env:LUTRA_DATA:-${sys:lutra.root:-.}/../shared/data}",
      description = "The folder of data sets, or else $LUTRA_DATA.")
  private Path data;

  @Option(names = "--json", description = "Print the results as JSON.")
  private boolean json;

  public static void main(String[] arguments) {
    System.setProperty("org.slf4j.simpleLogger.log.io.lutra", "error");
    Lutra.exit(Lutra.configure(new CommandLine(new BenchCommand())), arguments);
  }

  private static Map<String, Benchmark> benchmarks() {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("parse", new ParseBenchmark());
    all.put("ingest", IngestBenchmarks::batches);
    all.put("ingest-frames", IngestBenchmarks::frames);
    all.put("update", new UpdateBenchmark());
    all.put("retrain", new RetrainBenchmark());
    all.put("plan", new PlanBenchmark());
    all.put("scaling", new ScalingBenchmark());
    all.put("growth", new GrowthBenchmark());
    all.put("react", new ReactBenchmark());
    all.put("adapt", new AdaptBenchmark());
    return all;
  }

  @Override
  public Integer call() throws Exception {
    Map<String, Benchmark> all = benchmarks();
    List<Benchmark> chosen = new ArrayList<>();
    for (String name : names.isEmpty() ? USUAL : names) {
      Benchmark benchmark = all.get(name);
      if (benchmark == null) {
        throw new BadInputException(
            "there is no benchmark '" + name + "'; " + Suggestions.forName(name, all.keySet()));
      }
      chosen.add(benchmark);
    }
    BadInputException.require(
        Files.isDirectory(data),
        "%s: no such folder; give the data sets with --data",
        data.normalize());
    PrintWriter out = spec.commandLine().getOut();
    List<Benchmark.Result> results = new ArrayList<>();
    for (Benchmark benchmark : chosen) {
      Benchmark.Result result = benchmark.run(data.normalize());
      results.add(result);
      (json ? spec.commandLine().getErr() : out)
          .printf(
              Locale.ROOT,
              "%s: %s %s against %s, %.1f times%n  %s%n",
              result.name(),
              figure(result.lutra()),
              result.unit(),
              figure(result.baseline()),
              result.speedup(),
              result.note())
          .flush();
    }
    if (json) {
      out.println(Json.pretty(results));
    }
    return 0;
  }

  private static String figure(double value) {
    return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : "%.3g", value);
  }
}
