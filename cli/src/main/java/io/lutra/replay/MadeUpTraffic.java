package io.lutra.replay;

import io.lutra.capture.Frame;
import io.lutra.model.Catalogue;
import io.lutra.packet.Bytes;
import io.lutra.packet.HeaderParser;
import java.util.SplittableRandom;

/**
 * Endless made-up traffic, to show the loop with no data: an office, a port scan and a spoofed SYN
 * flood. It is far easier than real traffic, so no score on it means anything.
 */
public final class MadeUpTraffic implements Traffic {
  public static final String SCAN = "recon";
  public static final String FLOOD = "dos";

  // All addresses are from the ranges kept for documentation and benchmarks.
  private static final int OFFICE = 0xC0000200;
  private static final int SERVERS = 0xC6336400;
  private static final int SCANNERS = 0xCB007100;
  private static final int SPOOFED = 0xC6120000;
  private static final int HOSTS = 40;
  private static final int SYN = 0x02;
  private static final int ACK = 0x10;
  private static final int PUSH = 0x08;
  private static final int FRAME_BYTES = 54;
  private static final long NANOS_PER_PACKET = 500_000;

  private final SplittableRandom random;
  private final Frame frame = new Frame();
  private final int[] clientPorts = new int[HOSTS];
  private volatile double scanShare;
  private volatile double floodShare;
  private String label = Catalogue.NORMAL;

  public MadeUpTraffic(long seed) {
    random = new SplittableRandom(seed);
    frame.bytes = new byte[FRAME_BYTES];
    frame.length = FRAME_BYTES;
  }

  /** Sets the fractions of packets that are each attack. Any thread may call it. */
  public void setAttacks(double scan, double flood) {
    scanShare = scan;
    floodShare = flood;
  }

  @Override
  public boolean next() {
    double draw = random.nextDouble();
    if (draw < floodShare) {
      label = FLOOD;
      build(
          SPOOFED + random.nextInt(1 << 17),
          SERVERS + 80,
          HeaderParser.TCP,
          highPort(),
          80,
          SYN,
          40);
    } else if (draw < floodShare + scanShare) {
      label = SCAN;
      build(
          SCANNERS + random.nextInt(2),
          OFFICE + random.nextInt(HOSTS),
          HeaderParser.TCP,
          highPort(),
          random.nextInt(1, 1024),
          SYN,
          44);
    } else {
      label = Catalogue.NORMAL;
      office();
    }
    frame.number++;
    frame.timeNanos += NANOS_PER_PACKET;
    return true;
  }

  private void office() {
    int host = random.nextInt(HOSTS);
    int server = SERVERS + host % 8;
    int kind = random.nextInt(100);
    if (kind < 2 || clientPorts[host] == 0) {
      clientPorts[host] = highPort();
      build(OFFICE + host, server, HeaderParser.TCP, clientPorts[host], 443, SYN, 60);
    } else if (kind < 5) {
      build(
          OFFICE + host, SERVERS + 53, HeaderParser.UDP, highPort(), 53, 0, random.nextInt(56, 90));
    } else if (kind < 45) {
      build(OFFICE + host, server, HeaderParser.TCP, clientPorts[host], 443, ACK, 52);
    } else {
      build(
          server,
          OFFICE + host,
          HeaderParser.TCP,
          443,
          clientPorts[host],
          ACK | PUSH,
          random.nextInt(100, 1501));
    }
  }

  private int highPort() {
    return random.nextInt(32_768, 61_000);
  }

  private void build(
      int source,
      int destination,
      int protocol,
      int sourcePort,
      int destinationPort,
      int flags,
      int ipLength) {
    byte[] bytes = frame.bytes;
    Bytes.put16(bytes, 12, HeaderParser.IPV4);
    bytes[14] = 0x45;
    Bytes.put16(bytes, 16, ipLength);
    bytes[22] = 64;
    bytes[23] = (byte) protocol;
    Bytes.put32(bytes, 26, source);
    Bytes.put32(bytes, 30, destination);
    Bytes.put16(bytes, 34, sourcePort);
    Bytes.put16(bytes, 36, destinationPort);
    Bytes.put16(bytes, 46, 0x5000 | flags);
    Bytes.put16(bytes, 48, 29_200);
    HeaderParser.parse(bytes, 0, FRAME_BYTES, frame.headers);
  }

  @Override
  public Frame frame() {
    return frame;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public String usualLabel() {
    return Catalogue.NORMAL;
  }
}
