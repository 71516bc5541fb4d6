package io.lutra.bench;

import io.lutra.capture.Frame;
import io.lutra.labels.Flow;
import io.lutra.model.Catalogue;
import io.lutra.packet.Bytes;
import io.lutra.packet.HeaderParser;
import io.lutra.replay.MadeUpTraffic;
import io.lutra.replay.Traffic;
import java.util.SplittableRandom;

/** Endless made-up segments, drawn evenly from a given number of flows, each of its own client. */
final class ManyFlows implements Traffic {
  // Addresses from the ranges kept for private use and for documentation.
  private static final int CLIENTS = 0x0A000000;
  private static final int SERVERS = 0xC6336400;
  private static final int SOURCE_AT = 26;
  private static final int DESTINATION_AT = 30;
  private static final int SOURCE_PORT_AT = 34;

  private final int flows;
  private final SplittableRandom random;
  private final Frame frame;

  ManyFlows(int flows, long seed) {
    this.flows = flows;
    random = new SplittableRandom(seed);
    var first = new MadeUpTraffic(seed);
    first.next();
    frame = first.frame();
  }

  @Override
  public boolean next() {
    int flow = random.nextInt(flows);
    Bytes.put32(frame.bytes, SOURCE_AT, CLIENTS + flow);
    Bytes.put32(frame.bytes, DESTINATION_AT, SERVERS + (flow & 0xFF));
    Bytes.put16(frame.bytes, SOURCE_PORT_AT, 0x8000 | flow);
    HeaderParser.parse(frame.bytes, 0, frame.length, frame.headers);
    frame.timeNanos += 1_000_000;
    return true;
  }

  Flow nextFlow() {
    next();
    return Flow.of(frame.headers);
  }

  @Override
  public Frame frame() {
    return frame;
  }

  @Override
  public String label() {
    return Catalogue.NORMAL;
  }

  @Override
  public String usualLabel() {
    return Catalogue.NORMAL;
  }
}
