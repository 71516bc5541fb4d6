package io.lutra.replay;

import com.google.common.collect.Iterables;
import io.lutra.capture.CaptureReader;
import io.lutra.capture.Frame;
import io.lutra.data.Manifest;
import io.lutra.model.Catalogue;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** A capture of a manifest, with its labels. */
public final class CapturedTraffic implements Traffic {
  /** The captures that go to one switch. */
  public record Share(List<Manifest.Capture> captures, long frames) {
    public Iterable<Traffic> traffic() {
      return Iterables.transform(captures, CapturedTraffic::new);
    }
  }

  private final Manifest.Capture capture;
  private final CaptureReader reader;

  private CapturedTraffic(Manifest.Capture capture) {
    this.capture = capture;
    this.reader = CaptureReader.open(capture.file());
  }

  public static boolean isManifest(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).matches(".*\\.(csv|tsv|txt)");
  }

  /** The captures of a manifest, or else the file itself, whose label then means nothing. */
  public static List<Manifest.Capture> list(Path file) {
    return isManifest(file)
        ? Manifest.read(file).captures()
        : List.of(new Manifest.Capture(file, Catalogue.NORMAL, Map.of()));
  }

  /** Deals whole captures out evenly. It reads each, so a bad file is found before any is sent. */
  public static List<Share> deal(List<Manifest.Capture> captures, int switches) {
    long[] sizes = captures.stream().mapToLong(CapturedTraffic::frames).toArray();
    long[] loads = new long[switches];
    int[] owners = new int[captures.size()];
    for (int capture :
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingLong(i -> -sizes[i]))
            .toList()) {
      owners[capture] =
          IntStream.range(0, switches)
              .boxed()
              .min(Comparator.comparingLong(i -> loads[i]))
              .orElseThrow();
      loads[owners[capture]] += sizes[capture];
    }
    return IntStream.range(0, switches)
        .mapToObj(
            owner ->
                new Share(
                    IntStream.range(0, owners.length)
                        .filter(i -> owners[i] == owner)
                        .mapToObj(captures::get)
                        .toList(),
                    loads[owner]))
        .toList();
  }

  private static long frames(Manifest.Capture capture) {
    long[] count = {0};
    CaptureReader.forEach(capture.file(), frame -> count[0]++);
    return count[0];
  }

  @Override
  public boolean next() {
    return reader.next();
  }

  @Override
  public Frame frame() {
    return reader.frame();
  }

  @Override
  public String label() {
    return capture.labelOf(reader.frame().number);
  }

  @Override
  public String usualLabel() {
    return capture.label();
  }

  @Override
  public void close() {
    reader.close();
  }
}
