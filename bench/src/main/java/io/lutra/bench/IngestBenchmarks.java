package io.lutra.bench;

import io.lutra.bench.Benchmark.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Packets a second through a whole job, from submission to its end, beside a plain Flink job. */
final class IngestBenchmarks {
  private static final int PARALLELISM = 2;
  private static final long RAW_FRAMES = 12_000_000;

  /** Runs of about equal length bear the cost of starting a job alike. */
  private static final long BATCHED_PACKETS = 10 * RAW_FRAMES;

  /** On two cores, compiling Flink and Kafka takes a fifth or more of each of the first runs. */
  private static final int WARM_UP_ROUNDS = 3;

  private static final int ROUNDS = 5;

  private IngestBenchmarks() {}

  static Result batches(Path data) throws Exception {
    try (var rig = new IngestRig(data)) {
      rig.loadRawFrames("raw", RAW_FRAMES);
      rig.loadBatches("batched", BATCHED_PACKETS);
      return compare(
          "ingest",
          rig,
          BATCHED_PACKETS,
          () -> rig.runLutra(rig.config("batched", false, PARALLELISM), BATCHED_PACKETS));
    }
  }

  static Result frames(Path data) throws Exception {
    try (var rig = new IngestRig(data)) {
      rig.loadRawFrames("raw", RAW_FRAMES);
      return compare(
          "ingest-frames",
          rig,
          RAW_FRAMES,
          () -> rig.runLutra(rig.config("raw", true, PARALLELISM), RAW_FRAMES));
    }
  }

  private static Result compare(String name, IngestRig rig, long packets, Callable<Double> runLutra)
      throws Exception {
    double[] lutra = new double[ROUNDS];
    double[] plain = new double[ROUNDS];
    Callable<Double> runPlain =
        () -> rig.runPlain(rig.config("raw", true, PARALLELISM), RAW_FRAMES);
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      runLutra.call();
      runPlain.call();
    }
    for (int round = 0; round < ROUNDS; round++) {
      lutra[round] = runLutra.call();
      plain[round] = runPlain.call();
    }
    Arrays.sort(lutra);
    Arrays.sort(plain);
    String note =
        String.format(
            Locale.ROOT,
            "%,d packets against %,d, from %d switches, at parallelism %d, with the broker in the same process; the median of %d alternating runs, after %d of each to warm up."
                + " They ranged from %,.0f to %,.0f, and from %,.0f to %,.0f."
                + " Lutra parses and counts every packet, and joins labels to its default sample of them",
            packets,
            RAW_FRAMES,
            IngestRig.SWITCHES,
            PARALLELISM,
            ROUNDS,
            WARM_UP_ROUNDS,
            lutra[0],
            lutra[ROUNDS - 1],
            plain[0],
            plain[ROUNDS - 1]);
    return Result.ofRates(name, "packets/s", lutra[ROUNDS / 2], plain[ROUNDS / 2], note);
  }
}
