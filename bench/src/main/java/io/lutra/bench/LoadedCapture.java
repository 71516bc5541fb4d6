package io.lutra.bench;

import io.lutra.capture.CaptureReader;
import io.lutra.data.Manifest;
import io.lutra.labels.Flow;
import io.lutra.labels.Label;
import io.lutra.packet.Prefix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A real capture in memory.
 *
 * @param attacked the services that its frames of another class than {@code label} go to
 */
record LoadedCapture(List<byte[]> frames, long[] timesNanos, String label, Set<Service> attacked) {
  record Service(String className, Prefix host, int protocol) {}

  static List<LoadedCapture> training(Path data) {
    return Manifest.read(data.resolve("packets/train.csv")).captures().stream()
        .map(LoadedCapture::of)
        .toList();
  }

  private static LoadedCapture of(Manifest.Capture capture) {
    List<byte[]> frames = new ArrayList<>();
    List<Long> times = new ArrayList<>();
    Set<Service> attacked = new LinkedHashSet<>();
    CaptureReader.forEach(
        capture.file(),
        frame -> {
          frames.add(frame.copy());
          times.add(frame.timeNanos);
          if (!capture.labelOf(frame.number).equals(capture.label())) {
            Flow flow = Flow.of(frame.headers);
            attacked.add(
                new Service(capture.labelOf(frame.number), flow.destination(), flow.protocol()));
          }
        });
    return new LoadedCapture(
        frames, times.stream().mapToLong(time -> time).toArray(), capture.label(), attacked);
  }

  /** Labels by host and time, as an operator would give them, for one replay of the capture. */
  List<Label> labels(String switchName, long fromMillis, long toMillis) {
    List<Label> labels =
        new ArrayList<>(
            List.of(Label.ofSource(label, switchName, Prefix.ANY, fromMillis, toMillis)));
    for (Service service : attacked) {
      labels.add(
          new Label(
              service.className(),
              false,
              switchName,
              Prefix.ANY,
              service.host(),
              service.protocol(),
              Label.ANY,
              Label.ANY,
              fromMillis,
              toMillis));
    }
    return labels;
  }
}
