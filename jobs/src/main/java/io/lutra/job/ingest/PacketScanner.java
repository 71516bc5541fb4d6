package io.lutra.job.ingest;

import io.lutra.control.Detections;
import io.lutra.control.Detections.Detection;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.feature.Report;
import io.lutra.labels.FairSampler;
import io.lutra.labels.Flow;
import io.lutra.labels.Observation;
import io.lutra.messages.PacketBatch;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.packet.Erspan;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import io.lutra.packet.Prefix;
import io.lutra.rates.Origin;
import io.lutra.rates.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The job's one pass over every packet: features, counts by window, detections, and a sample for
 * the label join. Only those summaries leave it, so packets are never shuffled.
 */
final class PacketScanner {
  /** A switch that sends plain frames: its counters, and its packets in the current window. */
  private final class FrameFeed {
    final String name;
    final FeatureExtractor extractor = new FeatureExtractor(layout.counters(), features);
    long windowStartMillis;
    long latestMillis;
    long packets;

    FrameFeed(String name) {
      this.name = name;
    }

    void count(long timeMillis, int more) {
      if (timeMillis < windowStartMillis || timeMillis >= windowStartMillis + windowMillis) {
        flush();
        windowStartMillis = timeMillis / windowMillis * windowMillis;
        latestMillis = timeMillis;
      }
      latestMillis = Math.max(latestMillis, timeMillis);
      packets += more;
    }

    void flush() {
      if (packets > 0) {
        counts.add(Sample.delta(name, Origin.PACKETS, latestMillis, packets));
        packets = 0;
      }
    }

    void observe(long timeMillis, long clockNanos) {
      extractor.count(headers, clockNanos);
      if (sampler.takes(headers)) {
        sampled.add(
            new Observation(
                name,
                timeMillis,
                Flow.of(headers),
                extractor.featuresOfLast(headers).clone(),
                1,
                Observation.NO_REPORT,
                0,
                0,
                Observation.UNLABELLED));
      }
    }
  }

  private final Layout layout;
  private final Set<Feature> features;
  private final long windowMillis;
  private final Admission admission;
  private final FairSampler sampler;
  private final Headers headers = new Headers();
  private final Report report = new Report();
  private final Map<String, FrameFeed> feeds = new HashMap<>();
  private final Detections detections = new Detections();
  private List<Observation> sampled = new ArrayList<>();
  private List<Sample> counts = new ArrayList<>();
  private long packets;

  PacketScanner(Layout layout, long windowMillis, Admission admission, FairSampler sampler) {
    this.layout = layout;
    this.features = layout.switchFeatures();
    this.windowMillis = windowMillis;
    this.admission = admission;
    this.sampler = sampler;
  }

  void scan(PacketBatch batch) {
    if (batch.kind() == PacketBatch.Kind.REPORTS) {
      batch.forEach(this::scanReport);
      packets += batch.count();
      return;
    }
    FrameFeed feed = feed(batch.switchName());
    if (feed != null) {
      feed.count(batch.timeMillis(), batch.count());
      packets += batch.count();
      batch.forEach(
          (whole, offset, length, timeMillis, clockNanos) -> {
            HeaderParser.parse(whole.bytes(), offset, length, headers);
            feed.observe(timeMillis, clockNanos);
          });
    }
  }

  void scanRawFrame(String switchName, long timeMicros, byte[] frame) {
    FrameFeed feed = feed(switchName);
    if (feed != null) {
      feed.count(timeMicros / 1_000, 1);
      packets++;
      Erspan.parseUnwrapped(frame, 0, frame.length, headers);
      feed.observe(timeMicros / 1_000, timeMicros * 1_000);
    }
  }

  private @Nullable FrameFeed feed(String switchName) {
    return admission.admits(switchName) ? feeds.computeIfAbsent(switchName, FrameFeed::new) : null;
  }

  private void scanReport(
      PacketBatch batch, int offset, int length, long timeMillis, long clockNanos) {
    report.read(batch.bytes(), offset);
    HeaderParser.parse(batch.bytes(), offset + Report.BYTES, length - Report.BYTES, headers);
    int weight = 1 << report.sampleShift;
    if (report.verdict != Catalogue.NORMAL_ID) {
      detections.add(
          new Detection(
              Prefix.host(headers.sourceHigh, headers.sourceLow),
              Prefix.host(headers.destinationHigh, headers.destinationLow),
              report.verdict,
              batch.switchName(),
              weight,
              timeMillis,
              timeMillis));
    }
    if (sampler.takes(headers)) {
      sampled.add(
          new Observation(
              batch.switchName(),
              timeMillis,
              Flow.of(headers),
              report.features.clone(),
              weight,
              report.version,
              report.model,
              report.verdict,
              Observation.UNLABELLED));
    }
  }

  List<Sample> drainCounts() {
    feeds.values().forEach(FrameFeed::flush);
    List<Sample> drained = counts;
    counts = new ArrayList<>();
    return drained;
  }

  List<Observation> drainSample() {
    List<Observation> drained = sampled;
    sampled = new ArrayList<>();
    return drained;
  }

  List<Detection> drainDetections() {
    return detections.drain();
  }

  /** Starts the sampler's next round. Call it after draining. */
  void startRound(long nowMillis) {
    sampler.startRound();
    admission.forgetSilent(nowMillis).forEach(feeds::remove);
  }

  long packets() {
    return packets;
  }
}
