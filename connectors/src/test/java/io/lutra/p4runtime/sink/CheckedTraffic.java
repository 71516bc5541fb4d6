package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.TestJob.patiently;

import io.lutra.dataplane.DataPlane;
import io.lutra.dataplane.Frames;
import io.lutra.dataplane.Outcome;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.fleet.Policy;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Layout;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/**
 * Made-up packets, sent through a switch without pause. Each must be inspected and forwarded, with
 * the verdict that the Java model of the version that saw it gives.
 */
final class CheckedTraffic implements AutoCloseable {
  /** A version and a model id. */
  record Judge(long version, int model) {}

  record Report(long packets, Set<Judge> judges, List<String> faults) {}

  private static final List<byte[]> FRAMES = Frames.awkward(500, 1);
  private static final int MAX_FAULTS = 10;

  private final AtomicLong sent = new AtomicLong();
  private final CompletableFuture<Report> report;
  private volatile boolean stopped;

  CheckedTraffic(SoftwareSwitch device, LongFunction<Catalogue> catalogues) {
    DataPlane plane = device.dataPlane();
    report =
        CompletableFuture.supplyAsync(
            () -> send(plane, catalogues), task -> new Thread(task).start());
  }

  private Report send(DataPlane plane, LongFunction<Catalogue> catalogues) {
    Layout layout = plane.pipeline().layout();
    var features = new FeatureExtractor(layout.counters(), Feature.ALL);
    var headers = new Headers();
    Map<Judge, Classifier> judges = new HashMap<>();
    List<String> faults = new ArrayList<>();
    while (!stopped && faults.size() < MAX_FAULTS) {
      long number = sent.getAndIncrement();
      byte[] frame = FRAMES.get((int) (number % FRAMES.size()));
      long timeNanos = number * 1_000_000;
      Outcome outcome = plane.process(frame, 0, frame.length, timeNanos);
      HeaderParser.parse(frame, 0, frame.length, headers);
      int[] row = features.extract(headers, timeNanos);
      if (outcome.model == 0 || outcome.action != Policy.Action.FORWARD) {
        faults.add("packet " + number + " was not inspected and forwarded");
        continue;
      }
      Classifier judge =
          judges.computeIfAbsent(
              new Judge(outcome.version, outcome.model),
              key ->
                  catalogues
                      .apply(key.version())
                      .entry(layout.names().get(key.model() - 1))
                      .orElseThrow()
                      .model()
                      .classifier(Feature.COLUMNS));
      if (judge.classify(row) != outcome.verdict) {
        faults.add("packet " + number + " differs from version " + outcome.version);
      }
    }
    return new Report(sent.get(), judges.keySet(), faults);
  }

  /** Waits for some packets to meet what the switch holds now. */
  void awaitMore() {
    long enough = sent.get() + 200;
    patiently().until(() -> sent.get() >= enough || report.isDone());
  }

  Report stop() {
    stopped = true;
    return report.join();
  }

  @Override
  public void close() {
    stopped = true;
  }
}
