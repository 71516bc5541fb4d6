package io.lutra.bench;

import io.lutra.config.Setup;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.feature.Report;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.local.LocalFlink;
import io.lutra.local.LocalJob;
import io.lutra.messages.PacketBatch;
import io.lutra.messages.PacketBatchWriter;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Whether one task would cap the job on more cores than this machine has. It measures each task
 * thread's CPU time while one switch sends nine tenths of the reports.
 */
final class ScalingBenchmark implements Benchmark {
  private static final long PACKETS = 40_000_000;
  private static final List<Integer> PARALLELISMS = List.of(1, 2, 4, 8);

  @Override
  public Result run(Path data) throws Exception {
    try (var rig = new IngestRig(data)) {
      loadReports(rig, rig.config("hot", false, 1).kafka());
      cpuSecondsByTask(rig, 2);
      List<Double> ceilings = new ArrayList<>();
      List<String> notes = new ArrayList<>();
      for (int parallelism : PARALLELISMS) {
        Map<String, Double> seconds = cpuSecondsByTask(rig, parallelism);
        var busiest = Collections.max(seconds.entrySet(), Map.Entry.comparingByValue());
        double controller =
            seconds.entrySet().stream()
                .filter(task -> task.getKey().startsWith("controller"))
                .mapToDouble(Map.Entry::getValue)
                .sum();
        ceilings.add(PACKETS / busiest.getValue());
        notes.add(
            String.format(
                Locale.ROOT,
                "parallelism %d: busiest '%s' %.2f s, controller %.2f s",
                parallelism,
                busiest.getKey(),
                busiest.getValue(),
                controller));
      }
      String note =
          String.format(
              Locale.ROOT,
              "CPU for %,d reports; the baseline is parallelism 1%n  %s",
              PACKETS,
              String.join("\n  ", notes));
      return Result.ofRates(
          "scaling",
          "reports per CPU second of the busiest task",
          ceilings.get(ceilings.size() - 1),
          ceilings.get(0),
          note);
    }
  }

  private static void loadReports(IngestRig rig, KafkaSettings kafka) throws Exception {
    var headers = new Headers();
    var report = new Report();
    byte[] mirrored = new byte[1 << 16];
    int[] batches = {0};
    try (var producer = IngestRig.producer(kafka)) {
      for (String name : List.of("s1", "s2")) {
        var extractor = new FeatureExtractor(CounterSettings.DEFAULT, Feature.ALL);
        var writer =
            new PacketBatchWriter(
                name,
                PacketBatch.Kind.REPORTS,
                (batch, count) ->
                    IngestRig.send(
                        producer,
                        new ProducerRecord<>(
                            kafka.name(Topic.PACKETS),
                            batches[0]++ % kafka.packetPartitions(),
                            null,
                            batch)));
        rig.load(
            kafka,
            name,
            PACKETS / 10 * (name.equals("s1") ? 9 : 1),
            (frame, timeMillis, captureNanos) -> {
              HeaderParser.parse(frame, 0, frame.length, headers);
              System.arraycopy(
                  extractor.extract(headers, captureNanos), 0, report.features, 0, Feature.COUNT);
              // Bare SYNs stand in for a model's detections, a fifth of these captures.
              report.verdict = headers.tcpFlags == 2 ? 1 : 0;
              report.write(mirrored, 0);
              System.arraycopy(frame, 0, mirrored, Report.BYTES, frame.length);
              writer.add(mirrored, 0, Report.BYTES + frame.length, timeMillis, captureNanos);
            });
        writer.flush();
      }
    }
  }

  private static Map<String, Double> cpuSecondsByTask(IngestRig rig, int parallelism)
      throws Exception {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Map<String, Double> seconds = new HashMap<>();
    try (LocalFlink flink = LocalJob.start(Setup.of(rig.config("hot", false, parallelism)))) {
      var end = flink.cluster().requestJobResult(flink.jobId());
      while (!end.isDone()) {
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds(), 0)) {
          if (thread != null && thread.getThreadName().matches(".*\\(\\d+/\\d+\\)#\\d+")) {
            seconds.merge(
                thread.getThreadName(),
                threads.getThreadCpuTime(thread.getThreadId()) / 1e9,
                Math::max);
          }
        }
        Thread.sleep(20);
      }
      flink.awaitEnd();
    }
    return seconds;
  }
}
