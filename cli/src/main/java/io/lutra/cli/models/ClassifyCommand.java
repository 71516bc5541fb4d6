package io.lutra.cli.models;

import com.google.common.base.CharMatcher;
import io.lutra.capture.CaptureReader;
import io.lutra.cli.BulkOutput;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.model.Classifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "classify", description = "Print, as CSV, a model's verdict on each frame.")
final class ClassifyCommand implements Runnable {
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",\"\r\n");

  @Spec private CommandSpec spec;
  @Mixin private ChosenModel chosen;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "CAPTURE",
      description = "Each starts with empty counters.")
  private List<String> captures;

  @Override
  public void run() {
    ChosenModel.Loaded loaded = chosen.load();
    Classifier classifier = loaded.model().classifier(Feature.COLUMNS);
    List<String> classes =
        loaded.catalogue().classes().stream().map(ClassifyCommand::cell).toList();
    // A mistyped name stops the command before it prints. A pipe can be opened only once.
    captures.stream()
        .map(Path::of)
        .filter(file -> Files.isRegularFile(file) || !Files.exists(file))
        .forEach(file -> CaptureReader.open(file).close());
    try (var out = new BulkOutput(spec.commandLine().getOut())) {
      out.line().append("capture,frame,class");
      out.endLine();
      for (String capture : captures) {
        String name = cell(capture);
        FeatureExtractor extractor = loaded.newExtractor();
        CaptureReader.forEach(
            Path.of(capture),
            frame -> {
              int verdict = classifier.classify(extractor.extract(frame.headers, frame.timeNanos));
              out.line()
                  .append(name)
                  .append(',')
                  .append(frame.number)
                  .append(',')
                  .append(classes.get(verdict));
              out.endLine();
            });
      }
    }
  }

  private static String cell(String text) {
    return NEEDS_QUOTES.matchesAnyOf(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
