package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.data.FlowTable;
import io.lutra.data.LabelledData;
import io.lutra.feature.CounterSettings;
import io.lutra.input.Json;
import io.lutra.report.LearningCurves;
import io.lutra.report.PapersReport;
import io.lutra.training.Progress;
import io.lutra.training.Reproduction;
import io.lutra.training.Reproduction.Experiment;
import io.lutra.training.Split;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "reproduce-models",
    description =
        "Run the pruning paper's Table 3 and Figure 5 and the LUT paper's Figures 7 and 8, beside Lutra's recipe.")
final class ReproduceModelsCommand implements Runnable {
  private static final List<Integer> FIGURE_7_BLOCK = List.of(256, 128, 32);
  private static final List<Integer> FIGURE_8_BLOCK = List.of(512, 256, 128, 64, 32);
  private static final double TEST_SHARE = 0.3;

  enum Part {
    TABLE3,
    FIGURE7,
    FIGURE8
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FOLDER", description = "The public data sets, in packets/ and flows/.")
  private Path folder;

  @Option(
      names = "--only",
      split = ",",
      defaultValue = "table3,figure7,figure8",
      description = "The parts to run.")
  private List<Part> parts;

  @Option(
      names = "--epoch-rows",
      description = "The most rows in one of the LUT paper's 50 epochs.")
  private int epochRows = 4096;

  @Option(names = "--seed", description = "Seeds the splits and the networks.")
  private long seed = 1;

  @Option(names = "--report", paramLabel = "FILE", description = "The page to draw the figures in.")
  private Path page = Path.of("papers.html");

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    require(
        Files.isDirectory(page.toAbsolutePath().resolveSibling("")),
        "%s: its folder does not exist",
        page);
    var curves = new LearningCurves();
    var progress = new ProgressLines(spec.commandLine().getErr(), curves);
    List<Experiment> table = new ArrayList<>();
    List<Experiment> panels = new ArrayList<>();
    if (parts.contains(Part.TABLE3)) {
      table.add(print(packets(progress).pruningPaper("Table 3: packets, four classes")));
    }
    if (parts.contains(Part.FIGURE7)) {
      Dataset flows =
          read(
              Stream.of("benign", "ddos_attack_hoic", "dos_attacks_goldeneye", "dos_attacks_hulk")
                  .map(name -> "flows/cic2018-30col/" + name + ".csv")
                  .toArray(String[]::new));
      panels.add(
          print(
              split(flows.asBinary(), progress)
                  .lutPaper("Figure 7a: CSE-CIC-IDS2018, binary", FIGURE_7_BLOCK, epochRows)));
      panels.add(
          print(
              split(flows, progress)
                  .lutPaper(
                      "Figure 7b: CSE-CIC-IDS2018, four classes", FIGURE_7_BLOCK, epochRows)));
    }
    if (parts.contains(Part.FIGURE8)) {
      Dataset flows = read("flows/iotid20-sample.csv");
      panels.add(
          print(
              split(flows, progress)
                  .lutPaper("Figure 8a: IoTID20, binary", FIGURE_8_BLOCK, epochRows)));
      // The sample of IoTID20 has no attack classes, but it was made from the same captures.
      panels.add(
          print(
              packets(progress)
                  .lutPaper("Figure 8b: packets, four classes", FIGURE_8_BLOCK, epochRows)));
    }
    var report = new PapersReport(table, curves.of("pruned80"), panels);
    report.write(page);
    spec.commandLine().getOut().println(json ? Json.pretty(report) : "The figures are in " + page);
  }

  private Reproduction packets(Progress progress) {
    Dataset training = read("packets/train.csv");
    Dataset test = read("packets/test.csv");
    require(
        training.classes().equals(test.classes()),
        "%s: train.csv and test.csv differ in their classes",
        folder.resolve("packets"));
    return new Reproduction(training, test, seed, progress, spec.commandLine().getErr()::println);
  }

  private Reproduction split(Dataset flows, Progress progress) {
    Split split = Split.of(flows, TEST_SHARE, ~seed);
    return new Reproduction(
        split.training(), split.heldOut(), seed, progress, spec.commandLine().getErr()::println);
  }

  private Dataset read(String... files) {
    return LabelledData.read(
            Stream.of(files).map(folder::resolve).toList(), FlowTable.Options.DEFAULT)
        .dataset(CounterSettings.DEFAULT);
  }

  private Experiment print(Experiment experiment) {
    if (!json) {
      PrintWriter out = spec.commandLine().getOut();
      out.println(experiment.title() + " (" + experiment.tuning() + ")");
      out.printf("%-12s  %s  %s%n", "model", ModelScores.TITLES, "entries or multiplications");
      experiment.paper().forEach(result -> print(result.model(), result));
      print("Lutra", experiment.lutra());
      out.println();
    }
    return experiment;
  }

  private void print(String name, Reproduction.Result result) {
    spec.commandLine()
        .getOut()
        .printf(
            Locale.ROOT,
            "%-12s  %s  %7d%n",
            name,
            ModelScores.cells(result.scores()),
            result.size());
  }
}
