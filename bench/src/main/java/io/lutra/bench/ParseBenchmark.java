package io.lutra.bench;

import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongSupplier;

/** The header fields of the real captures, from memory, on one thread. */
final class ParseBenchmark implements Benchmark {
  /** Until the heap has grown and faulted its pages in, pcap4j runs at a fraction of its speed. */
  private static final int WARM_UP_ROUNDS = 30;

  private static final int ROUNDS = 5;
  private static final long ROUND_NANOS = 500_000_000;

  @Override
  public Result run(Path data) {
    byte[][] frames =
        LoadedCapture.training(data).stream()
            .flatMap(capture -> capture.frames().stream())
            .toArray(byte[][]::new);
    double[] lutra = new double[WARM_UP_ROUNDS + ROUNDS];
    double[] pcap4j = new double[lutra.length];
    for (int round = 0; round < lutra.length; round++) {
      lutra[round] = frames.length * passesPerSecond(() -> withLutra(frames));
      pcap4j[round] =
          frames.length
              * passesPerSecond(() -> Arrays.stream(frames).mapToLong(Pcap4jFields::sum).sum());
    }
    String note =
        String.format(
            Locale.ROOT,
            "%,d frames; the median of %d alternating rounds; the baseline is pcap4j",
            frames.length,
            ROUNDS);
    return Result.ofRates("parse", "frames/s", median(lutra), median(pcap4j), note);
  }

  private static long withLutra(byte[][] frames) {
    var headers = new Headers();
    long sum = 0;
    for (byte[] frame : frames) {
      HeaderParser.parse(frame, 0, frame.length, headers);
      sum += headers.etherType + headers.ipLength + headers.protocol + headers.ttl;
      sum += headers.sourcePort + headers.destinationPort + headers.tcpFlags + headers.tcpWindow;
    }
    return sum;
  }

  private static double passesPerSecond(LongSupplier pass) {
    long expected = pass.getAsLong();
    long start = System.nanoTime();
    int passes = 0;
    for (; System.nanoTime() - start < ROUND_NANOS; passes++) {
      // Using each sum keeps the compiler from dropping the work.
      if (pass.getAsLong() != expected) {
        throw new IllegalStateException("two passes over the same frames differ");
      }
    }
    return passes * 1e9 / (System.nanoTime() - start);
  }

  private static double median(double[] rounds) {
    return Arrays.stream(rounds).skip(WARM_UP_ROUNDS).sorted().toArray()[ROUNDS / 2];
  }
}
