package io.lutra.cli.switches;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.lutra.capture.CaptureReader;
import io.lutra.data.Manifest;
import io.lutra.dataplane.DataPlane;
import io.lutra.dataplane.Outcome;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import java.util.List;

/** Passes captures through a software switch, in this process and never onto a network. */
final class CaptureTrial {
  private CaptureTrial() {}

  /** Lines that say what became of the packets. A switch knows classes by id alone. */
  static List<String> run(List<Manifest.Capture> captures, DataPlane plane) {
    Multiset<String> fates = TreeMultiset.create();
    for (Manifest.Capture capture : captures) {
      plane.resetFeatures();
      CaptureReader.forEach(
          capture.file(),
          frame ->
              fates.add(
                  fate(plane.process(frame.bytes, frame.offset, frame.length, frame.timeNanos))));
    }
    return fates.entrySet().stream()
        .map(fate -> "%9d %s".formatted(fate.getCount(), fate.getElement()))
        .toList();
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
