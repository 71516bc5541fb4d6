package io.lutra.capture;

import com.google.common.primitives.Ints;
import io.lutra.input.BadInputException;
import io.lutra.packet.HeaderParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** A sliding view of a capture file, so that a file of any size is read in constant memory. */
final class Window {
  /** Well above libpcap's largest snap length of 256 KiB; a longer record is damage. */
  static final int MAX_RECORD_BYTES = 16 << 20;

  /** Room to put an Ethernet header before the first frame. */
  private static final int HEADROOM = HeaderParser.ETHERNET_BYTES;

  private final InputStream in;
  private ByteBuffer buffer = ByteBuffer.allocate(1 << 18);
  private int position = HEADROOM;
  private int limit = HEADROOM;

  Window(InputStream in) {
    this.in = in;
  }

  /** Whether the file ends cleanly here. */
  boolean atEnd() throws IOException {
    return !fill(1);
  }

  /** Makes the next {@code count} bytes readable. */
  void need(long count) throws IOException {
    if (count > MAX_RECORD_BYTES) {
      throw new BadInputException("a record claims " + count + " bytes; the file is damaged");
    }
    if (!fill((int) count)) {
      throw new BadInputException("the file is cut short in the middle of a record");
    }
  }

  boolean fill(int count) throws IOException {
    if (limit - position >= count) {
      return true;
    }
    byte[] old = buffer.array();
    if (HEADROOM + count > old.length) {
      buffer = ByteBuffer.allocate(HEADROOM + count).order(buffer.order());
    }
    System.arraycopy(old, position, buffer.array(), HEADROOM, limit - position);
    limit -= position - HEADROOM;
    position = HEADROOM;
    while (limit - position < count) {
      int read = in.read(buffer.array(), limit, buffer.capacity() - limit);
      if (read < 0) {
        return false;
      }
      limit += read;
    }
    return true;
  }

  /** Takes the byte order in which the number at {@code at} is one of {@code magics}. */
  boolean adoptOrder(int at, int... magics) {
    for (var order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      buffer.order(order);
      if (Ints.contains(magics, (int) u32(at))) {
        return true;
      }
    }
    return false;
  }

  int u8(int at) {
    return buffer.get(position + at) & 0xFF;
  }

  int u16(int at) {
    return buffer.getChar(position + at);
  }

  long u32(int at) {
    return Integer.toUnsignedLong(buffer.getInt(position + at));
  }

  long i64(int at) {
    return buffer.getLong(position + at);
  }

  void point(Frame frame, int at, int length) {
    frame.bytes = buffer.array();
    frame.offset = position + at;
    frame.length = length;
  }

  void skip(int count) {
    position += count;
  }
}
