package io.lutra.cli;

import io.lutra.capture.CaptureReader;
import io.lutra.capture.Frame;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.model.ModelFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "features",
    description = "Print, as CSV, what a switch would extract from each frame.")
final class FeaturesCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "CAPTURE", description = "A pcap or pcapng file.")
  private Path capture;

  @Option(names = "--layout", description = "Count as this layout file or model folder does.")
  private @Nullable Path layout;

  @Override
  public void run() {
    var extractor =
        new FeatureExtractor(
            layout == null ? CounterSettings.DEFAULT : ModelFolder.readLayout(layout).counters(),
            Feature.ALL);
    try (var reader = CaptureReader.open(capture);
        var out = new BulkOutput(spec.commandLine().getOut())) {
      boolean more = reader.next();
      out.line().append("frame,").append(String.join(",", Feature.COLUMNS));
      out.endLine();
      for (; more; more = reader.next()) {
        Frame frame = reader.frame();
        StringBuilder line = out.line().append(frame.number);
        for (int value : extractor.extract(frame.headers, frame.timeNanos)) {
          line.append(',').append(value);
        }
        out.endLine();
      }
    }
  }
}
