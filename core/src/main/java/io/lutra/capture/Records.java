package io.lutra.capture;

import java.io.IOException;

/** One capture file format. */
sealed interface Records permits PcapRecords, PcapngRecords {
  int END = -1;

  /** Points {@code frame} at the next packet, sets its time, and returns its link type or END. */
  int next(Frame frame) throws IOException;
}
