package io.lutra.capture;

import io.lutra.input.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The pcapng format: sections of blocks, where each interface has its own link and clock. */
final class PcapngRecords implements Records {
  static final int SECTION = 0x0A0D0D0A;
  private static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;
  private static final int INTERFACE = 1;
  private static final int OBSOLETE_PACKET = 2;
  private static final int SIMPLE_PACKET = 3;
  private static final int ENHANCED_PACKET = 6;
  private static final int OPTION_RESOLUTION = 9;
  private static final int OPTION_TIME_OFFSET = 14;
  private static final long NANOS_PER_SECOND = 1_000_000_000L;

  private record Interface(int linkType, long snapLength, long ticksPerSecond, long offsetSeconds) {
    long nanos(long ticks) {
      double fraction = Long.remainderUnsigned(ticks, ticksPerSecond);
      return (Long.divideUnsigned(ticks, ticksPerSecond) + offsetSeconds) * NANOS_PER_SECOND
          + (long) (fraction * (1e9 / ticksPerSecond));
    }
  }

  private final Window window;
  private final List<Interface> interfaces = new ArrayList<>();

  PcapngRecords(Window window) {
    this.window = window;
  }

  @Override
  public int next(Frame frame) throws IOException {
    while (!window.atEnd()) {
      window.need(12);
      int type = (int) window.u32(0);
      if (type == SECTION) {
        check(window.adoptOrder(8, BYTE_ORDER_MAGIC), "a section has no byte-order mark");
        interfaces.clear();
      }
      window.need(window.u32(4));
      int size = (int) window.u32(4);
      check(
          size >= 12 && size % 4 == 0 && window.u32(size - 4) == size, "a block's lengths differ");
      int linkType = END;
      switch (type) {
        case INTERFACE -> interfaces.add(readInterface(size));
        case ENHANCED_PACKET -> linkType = packet(frame, size, window.u32(8));
        case OBSOLETE_PACKET -> linkType = packet(frame, size, window.u16(8));
        case SIMPLE_PACKET -> linkType = simplePacket(frame, size);
        default -> {}
      }
      window.skip(size);
      if (linkType != END) {
        return linkType;
      }
    }
    return END;
  }

  private Interface readInterface(int size) {
    check(size >= 20, "an interface block is too short");
    long ticksPerSecond = 1_000_000;
    long offsetSeconds = 0;
    for (int at = 16; at + 4 <= size - 4; at += 4 + (window.u16(at + 2) + 3) / 4 * 4) {
      int length = window.u16(at + 2);
      check(at + 4 + length <= size - 4, "an option overruns its block");
      if (window.u16(at) == OPTION_RESOLUTION && length == 1) {
        int resolution = window.u8(at + 4);
        ticksPerSecond = (long) Math.pow(resolution < 0x80 ? 10 : 2, resolution & 0x7F);
      } else if (window.u16(at) == OPTION_TIME_OFFSET && length == 8) {
        offsetSeconds = window.i64(at + 4);
      }
    }
    return new Interface(window.u16(8), window.u32(12), ticksPerSecond, offsetSeconds);
  }

  private int packet(Frame frame, int size, long interfaceId) {
    check(size >= 32 && window.u32(20) <= size - 32, "a packet overruns its block");
    Interface source = source(interfaceId);
    frame.timeNanos = source.nanos(window.u32(12) << 32 | window.u32(16));
    window.point(frame, 28, (int) window.u32(20));
    return source.linkType();
  }

  /** Such a block has no time, so the frame keeps that of the one before it. */
  private int simplePacket(Frame frame, int size) {
    check(size >= 16, "a packet overruns its block");
    Interface source = source(0);
    long length = Math.min(window.u32(8), size - 16);
    long snapLength = source.snapLength() == 0 ? length : source.snapLength();
    window.point(frame, 12, (int) Math.min(length, snapLength));
    return source.linkType();
  }

  private Interface source(long id) {
    check(id < interfaces.size(), "a packet names an interface that was never described");
    return interfaces.get((int) id);
  }

  private static void check(boolean sound, String damage) {
    if (!sound) {
      throw new BadInputException(damage + "; the file is damaged");
    }
  }
}
