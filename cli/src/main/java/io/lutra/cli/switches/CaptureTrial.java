package io.lutra.cli.switches;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.lutra.capture.CaptureReader;
import io.lutra.data.Manifest;
import io.lutra.dataplane.DataPlane;
import io.lutra.dataplane.Outcome;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Captures to pass through a software switch, in this process and never onto a network. */
record CaptureTrial(List<Path> files) {
  /** Opens each file, so that a bad one is found before the switch starts. */
  static CaptureTrial of(Path data) {
    List<Path> files =
        data.toString().toLowerCase(Locale.ROOT).endsWith(".csv")
            ? Manifest.read(data).captures().stream().map(Manifest.Capture::file).toList()
            : List.of(data);
    files.forEach(file -> CaptureReader.open(file).close());
    return new CaptureTrial(files);
  }

  /** Says what became of the packets. A switch knows classes by id alone. */
  String run(DataPlane plane) {
    Multiset<String> fates = TreeMultiset.create();
    for (Path file : files) {
      plane.resetFeatures();
      CaptureReader.forEach(
          file,
          frame ->
              fates.add(
                  fate(plane.process(frame.bytes, frame.offset, frame.length, frame.timeNanos))));
    }
    return fates.entrySet().stream()
        .map(fate -> "%9d %s".formatted(fate.getCount(), fate.getElement()))
        .collect(Collectors.joining(System.lineSeparator()));
  }

  private static String fate(Outcome outcome) {
    if (outcome.model == Report.UNINSPECTED) {
      return "uninspected";
    }
    String verdict = "class " + outcome.verdict;
    return outcome.action == Policy.Action.FORWARD
        ? verdict
        : verdict + (outcome.action == Policy.Action.DROP ? ", dropped" : ", marked");
  }
}
