package io.lutra.capture;

import java.io.IOException;

/** The classic pcap format, in either byte order, with micro- or nanosecond times. */
final class PcapRecords implements Records {
  static final int MICROSECONDS = 0xA1B2C3D4;
  static final int NANOSECONDS = 0xA1B23C4D;
  private static final int FILE_HEADER_BYTES = 24;
  private static final int RECORD_HEADER_BYTES = 16;

  private final Window window;
  private final long nanosPerTick;
  private final int linkType;

  PcapRecords(Window window) throws IOException {
    this.window = window;
    window.need(FILE_HEADER_BYTES);
    nanosPerTick = (int) window.u32(0) == NANOSECONDS ? 1 : 1_000;
    // The high bits say whether frames end in a checksum.
    linkType = (int) window.u32(20) & 0xFFFF;
    window.skip(FILE_HEADER_BYTES);
  }

  @Override
  public int next(Frame frame) throws IOException {
    if (window.atEnd()) {
      return END;
    }
    window.need(RECORD_HEADER_BYTES);
    long length = window.u32(8);
    window.need(RECORD_HEADER_BYTES + length);
    frame.timeNanos = window.u32(0) * 1_000_000_000L + window.u32(4) * nanosPerTick;
    window.point(frame, RECORD_HEADER_BYTES, (int) length);
    window.skip(RECORD_HEADER_BYTES + (int) length);
    return linkType;
  }
}
