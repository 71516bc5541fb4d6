package io.lutra.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.data.Manifest;
import io.lutra.kafka.Topic;
import io.lutra.labels.Label;
import io.lutra.local.LocalStack;
import io.lutra.local.Scratch;
import io.lutra.messages.LabelMessage;
import io.lutra.model.Catalogue;
import io.lutra.model.Layouts;
import io.lutra.replay.Lane;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.flink.runtime.checkpoint.CompletedCheckpointStats;

/** What the running job costs at a usual load, and with ten times as much of each part of it. */
final class GrowthBenchmark implements Benchmark {
  private static final int FACTOR = 10;
  private static final Duration WARM_UP = Duration.ofSeconds(20);
  private static final Duration MEASURED = Duration.ofSeconds(20);
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final long LABEL_MILLIS = 60_000;

  private record Load(
      String name, int packetsPerSecond, int flows, int labelsPerSecond, int switches) {}

  private static final Load USUAL = new Load("usual", 50_000, 10_000, 1_000, 100);
  private static final List<Load> LARGER =
      List.of(
          new Load(
              "packets",
              FACTOR * USUAL.packetsPerSecond,
              USUAL.flows,
              USUAL.labelsPerSecond,
              USUAL.switches),
          new Load(
              "flows",
              USUAL.packetsPerSecond,
              FACTOR * USUAL.flows,
              USUAL.labelsPerSecond,
              USUAL.switches),
          new Load(
              "labels",
              USUAL.packetsPerSecond,
              USUAL.flows,
              FACTOR * USUAL.labelsPerSecond,
              USUAL.switches),
          new Load(
              "switches",
              USUAL.packetsPerSecond,
              USUAL.flows,
              USUAL.labelsPerSecond,
              FACTOR * USUAL.switches));

  /**
   * @param cores of the job's own threads
   * @param heapBytes what ending the job frees, Flink's share included
   */
  private record Cost(
      double liveSeconds,
      double packetsPerSecond,
      double cores,
      long heapBytes,
      long checkpointBytes,
      long checkpointMillis) {
    double mostGrowthFrom(Cost usual) {
      return DoubleStream.of(
              liveSeconds / usual.liveSeconds,
              cores / usual.cores,
              (double) heapBytes / usual.heapBytes,
              (double) checkpointBytes / usual.checkpointBytes)
          .max()
          .orElseThrow();
    }

    String describe(Load load) {
      return String.format(
          Locale.ROOT,
          "%s: all live in %.1f s, %,.0f packets/s, %.2f cores, %d MB of heap, a checkpoint of %d MB in %d ms",
          load.name,
          liveSeconds,
          packetsPerSecond,
          cores,
          heapBytes / 1_000_000,
          checkpointBytes / 1_000_000,
          checkpointMillis);
    }
  }

  @Override
  public Result run(Path data) throws Exception {
    try (var scratch = new Scratch()) {
      Path models = scratch.resolve("models");
      TrainedFolder.write(
          models,
          Manifest.read(data.resolve("packets/train.csv")).dataset(Layouts.DEFAULT.counters()));
      // The first run pays for compiling the code, and would make all growth look small.
      measure(USUAL, models);
      Cost usual = measure(USUAL, models);
      List<String> notes = new ArrayList<>(List.of(usual.describe(USUAL)));
      double worst = 0;
      for (Load load : LARGER) {
        Cost cost = measure(load, models);
        worst = Math.max(worst, cost.mostGrowthFrom(usual));
        notes.add(cost.describe(load));
      }
      String note =
          "Made-up traffic; the baseline is growth in step with the work\n  "
              + String.join("\n  ", notes);
      return Result.ofTimes("growth", "times the cost, at worst", worst, FACTOR, note);
    }
  }

  private static Cost measure(Load load, Path models) throws Exception {
    try (var stack =
        new LocalStack(
            Layouts.DEFAULT,
            load.switches,
            (broker, store, specs) ->
                settings(LocalStack.plainSettings(broker, store, specs), models))) {
      double liveSeconds = awaitLive(stack);
      int seed = 0;
      for (Lane lane : stack.lanes()) {
        lane.setRate((double) load.packetsPerSecond / load.switches);
        lane.play(List.of(new ManyFlows(load.flows, seed++)), false);
      }
      sendLabels(stack, load, WARM_UP);
      long cpuBefore = jobCpuNanos();
      long sentBefore = stack.fleet().replayer().sent();
      long elapsedNanos = sendLabels(stack, load, MEASURED);
      double cores = (double) (jobCpuNanos() - cpuBefore) / elapsedNanos;
      double rate = (stack.fleet().replayer().sent() - sentBefore) * 1e9 / elapsedNanos;
      CompletedCheckpointStats checkpoint = lastCheckpoint(stack);
      long heapBytes = liveHeapBytes();
      stack.job().close();
      heapBytes -= liveHeapBytes();
      return new Cost(
          liveSeconds,
          rate,
          cores,
          heapBytes,
          checkpoint.getStateSize(),
          checkpoint.getEndToEndDuration());
    }
  }

  /** Every packet is mirrored, and nothing is retrained, since `retrain` measures that. */
  private static ObjectNode settings(ObjectNode settings, Path models) {
    settings.withObject("/models").put("initial", models.toString());
    settings.withObject("/policy/mirror").put("normalOneIn", 1).put("attackOneIn", 1);
    settings.putObject("learning").put("every", "1h").put("minGap", "1h");
    settings.putObject("flink").put("execution.checkpointing.interval", "10s");
    return settings;
  }

  private static double awaitLive(LocalStack stack) throws InterruptedException {
    long start = System.nanoTime();
    while (stack.fleet().versions().contains(0L)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException("not every switch got the model within " + PATIENCE);
      }
      Thread.sleep(100);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Sends one flow's label a record, as Suricata does, and returns the nanoseconds taken. */
  private static long sendLabels(LocalStack stack, Load load, Duration duration)
      throws InterruptedException {
    // More labels are about more flows, as they would be, and do not just merge with the others.
    var flows = new ManyFlows(Math.max(load.flows, 10 * load.labelsPerSecond), 0);
    long start = System.nanoTime();
    for (long sent = 0; System.nanoTime() - start < duration.toNanos(); Thread.sleep(20)) {
      long now = System.currentTimeMillis();
      for (; sent < (System.nanoTime() - start) / 1e9 * load.labelsPerSecond; sent++) {
        Label label =
            Label.ofFlow(
                Catalogue.NORMAL, Label.ANY_SWITCH, flows.nextFlow(), now - LABEL_MILLIS, now);
        stack.fleet().publisher().send(Topic.LABELS, null, LabelMessage.bytes(List.of(label)));
      }
    }
    return System.nanoTime() - start;
  }

  private static long liveHeapBytes() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  private static CompletedCheckpointStats lastCheckpoint(LocalStack stack) throws Exception {
    var graph = stack.job().cluster().getArchivedExecutionGraph(stack.job().jobId()).get();
    return graph.getCheckpointStatsSnapshot().getHistory().getLatestCompletedCheckpoint();
  }

  /** Threads that a task starts, such as Kafka's fetchers and the sink's, share its group. */
  private static long jobCpuNanos() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread.getThreadGroup() != null
                    && thread.getThreadGroup().getName().equals("Flink Task Threads"))
        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
        .sum();
  }
}
