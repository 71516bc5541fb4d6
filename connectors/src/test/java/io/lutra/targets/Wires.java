package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.bmv2.Bmv2Switch;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import io.lutra.input.Yaml;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Sends frames into port 0 of a BMv2, and collects them from port 1 and from the mirror. */
final class Wires implements AutoCloseable {
  /** Fewer than one of BMv2's queues holds. */
  private static final int WINDOW = 48;

  /** One frame's way through a switch that forwards and mirrors everything. */
  record Passage(byte[] sent, byte[] forwarded, byte[] mirrored) {
    Report report() {
      assertThat(Report.startsAt(mirrored, 0, mirrored.length)).isTrue();
      var report = new Report();
      report.read(mirrored, 0);
      return report;
    }
  }

  private final BlockingQueue<byte[]> forwarded = new LinkedBlockingQueue<>();
  private final BlockingQueue<byte[]> mirrored = new LinkedBlockingQueue<>();
  private final Bmv2Switch bmv2;
  private Bmv2Ports ports;

  Wires(Bmv2Switch bmv2) {
    this.bmv2 = bmv2;
  }

  /** A policy that mirrors every packet, with any more settings as {@code "key: value, ..."}. */
  static Policy mirrorAll(String more) {
    return Yaml.parse(
        "{mirror: {normalOneIn: 1, attackOneIn: 1, maxPacketsPerSecond: 10000000}, " + more + "}",
        Policy.class);
  }

  /** Passes the frames in order, and fails if one is not both forwarded and mirrored. */
  void pass(Iterable<byte[]> frames, Consumer<Passage> check) throws Exception {
    Queue<byte[]> inFlight = new ArrayDeque<>();
    for (byte[] frame : frames) {
      if (inFlight.size() == WINDOW) {
        check.accept(new Passage(inFlight.remove(), nextForwarded(), nextMirrored()));
      }
      send(frame);
      inFlight.add(frame);
    }
    for (byte[] frame : inFlight) {
      check.accept(new Passage(frame, nextForwarded(), nextMirrored()));
    }
  }

  Passage pass(byte[] frame) throws Exception {
    var passages = new ArrayList<Passage>();
    pass(List.of(frame), passages::add);
    return passages.get(0);
  }

  void send(byte[] frame) throws IOException {
    if (ports == null) {
      ports = new Bmv2Ports(bmv2.packetAddress(), Bmv2Switch.DEVICE_ID, this::receive);
    }
    ports.send(0, frame);
  }

  private void receive(int port, byte[] frame) {
    if (port == 1 || port == Bmv2.MIRROR_PORT) {
      (port == 1 ? forwarded : mirrored).add(frame);
    }
  }

  byte[] nextForwarded() throws InterruptedException {
    return next(forwarded, "a forwarded frame");
  }

  byte[] nextMirrored() throws InterruptedException {
    return next(mirrored, "a mirrored frame");
  }

  private static byte[] next(BlockingQueue<byte[]> queue, String what) throws InterruptedException {
    byte[] frame = queue.poll(1, TimeUnit.MINUTES);
    assertThat(frame).as(what).isNotNull();
    return frame;
  }

  @Override
  public void close() {
    if (ports != null) {
      ports.close();
    }
  }
}
