package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.feature.Report;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.packet.Bytes;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import io.lutra.pipeline.Mirroring;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Checks each passage through one BMv2 against the Java features and models. */
final class Agreement implements Consumer<Wires.Passage> {
  /** Makes the program take its time from the frame, where {@link #stamp} puts it. */
  static final String STAMPED_TIME = "#define LUTRA_TIME_NS hdr.frame.ethernet.destination\n";

  private static final int STAMP_BYTES = 6;

  final Map<String, Integer> framesByModel = new TreeMap<>();
  final Map<String, Set<Integer>> verdictsByModel = new TreeMap<>();
  int newFlows;

  private final Catalogue catalogue;
  private final List<Classifier> classifiers;
  private final FeatureExtractor extractor;
  private final Headers headers = new Headers();
  private final int comparedFeatures;

  /**
   * @param stamped whether the switch's time is known, so that counters can be compared too
   */
  Agreement(Catalogue catalogue, boolean stamped) {
    this.catalogue = catalogue;
    classifiers =
        catalogue.layout().names().stream()
            .map(name -> catalogue.entry(name).orElseThrow().model().classifier(Feature.COLUMNS))
            .toList();
    extractor =
        new FeatureExtractor(catalogue.layout().counters(), catalogue.layout().switchFeatures());
    comparedFeatures = stamped ? Feature.COUNT : Feature.FLOW_PACKETS.ordinal();
  }

  static byte[] stamp(byte[] frame, long timeNanos) {
    for (int i = 0; i < Math.min(STAMP_BYTES, frame.length); i++) {
      frame[i] = (byte) (timeNanos >>> (Byte.SIZE * (STAMP_BYTES - 1 - i)));
    }
    return frame;
  }

  @Override
  public void accept(Wires.Passage passage) {
    byte[] sent = passage.sent();
    Report report = passage.report();
    HeaderParser.parse(sent, 0, sent.length, headers);
    int[] expected = extractor.extract(headers, headers.addressed ? Bytes.i64(sent, 0) >>> 16 : 0);
    int kept = Math.min(sent.length, Mirroring.MAX_BYTES - Report.BYTES);
    byte[] mirrored = passage.mirrored();

    same(
        Arrays.copyOf(report.features, comparedFeatures),
        Arrays.copyOf(expected, comparedFeatures),
        sent);
    same(report.verdict, classifiers.get(report.model - 1).classify(report.features), sent);
    same(passage.forwarded(), sent, sent);
    same(
        Arrays.copyOfRange(mirrored, Report.BYTES, mirrored.length),
        Arrays.copyOf(sent, kept),
        sent);

    String model = catalogue.layout().names().get(report.model - 1);
    framesByModel.merge(model, 1, Integer::sum);
    verdictsByModel.computeIfAbsent(model, name -> new TreeSet<>()).add(report.verdict);
    newFlows += report.features[Feature.FLOW_PACKETS.ordinal()] == 1 ? 1 : 0;
  }

  int frames() {
    return framesByModel.values().stream().mapToInt(count -> count).sum();
  }

  private static void same(Object actual, Object expected, byte[] frame) {
    assertThat(actual).as(() -> "frame " + HexFormat.of().formatHex(frame)).isEqualTo(expected);
  }
}
