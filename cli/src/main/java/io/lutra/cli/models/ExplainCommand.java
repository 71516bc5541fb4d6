package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.lutra.capture.CaptureReader;
import io.lutra.capture.Frame;
import io.lutra.data.Values;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.input.Json;
import io.lutra.model.Model;
import io.lutra.model.Trace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description = "Trace one packet through a model's ranges and tables to its class.")
final class ExplainCommand implements Runnable {
  record Explanation(
      String model,
      long frame,
      @JsonUnwrapped Trace trace,
      @JsonProperty("class") String className) {}

  @Spec private CommandSpec spec;
  @Mixin private ChosenModel chosen;

  @Parameters(index = "1", paramLabel = "CAPTURE", description = "A pcap or pcapng file.")
  private Path capture;

  @Option(names = "--frame", paramLabel = "N", description = "The frame, counted from 1.")
  private long number = 1;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    require(number >= 1, "--frame counts from 1, so it cannot be %d", number);
    ChosenModel.Loaded loaded = chosen.load();
    Model model = loaded.model();
    Trace trace = Trace.of(model, Feature.COLUMNS, featuresOfFrame(loaded.newExtractor()));
    String className = loaded.catalogue().classes().get(trace.verdict());
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(new Explanation(model.name(), number, trace, className)));
    } else {
      print(model, trace, out);
      out.printf(
          Locale.ROOT,
          "%n%s gives frame %d class %d: %s%n",
          model.name(),
          number,
          trace.verdict(),
          className);
    }
  }

  /** The earlier frames fill the counters. */
  private int[] featuresOfFrame(FeatureExtractor extractor) {
    try (var reader = CaptureReader.open(capture)) {
      Frame frame = reader.frame();
      int[] values;
      do {
        require(reader.next(), "%s: has only %d frames", capture, frame.number);
        values = extractor.extract(frame.headers, frame.timeNanos);
      } while (frame.number < number);
      return values;
    }
  }

  private static void print(Model model, Trace trace, PrintWriter out) {
    out.printf("%-16s  %6s  %-16s  %4s%n", "feature", "value", "range", "code");
    for (int i = 0; i < trace.bins().size(); i++) {
      Trace.Bin bin = trace.bins().get(i);
      String range = Values.showRange(bin.feature(), model.quantisers().get(i), bin.range());
      out.printf(
          Locale.ROOT, "%-16s  %6d  %-16s  %4d%n", bin.feature(), bin.value(), range, bin.code());
    }
    out.println();
    for (Trace.Lookup lookup : trace.tables()) {
      String key =
          IntStream.range(0, lookup.key().size())
              .mapToObj(i -> lookup.sources().get(i) + " = " + lookup.key().get(i))
              .collect(Collectors.joining(", "));
      out.println(
          lookup.table()
              + ": "
              + key
              + " -> "
              + lookup.output()
              + (lookup.hit() ? "" : " (no entry, so the preloaded output)"));
    }
    for (int layer = 0; layer < trace.layers().size(); layer++) {
      out.println("layer " + layer + ": " + trace.layers().get(layer));
    }
  }
}
