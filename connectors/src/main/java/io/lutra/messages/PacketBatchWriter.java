package io.lutra.messages;

import static io.lutra.messages.PacketBatch.NAME_AT;
import static io.lutra.messages.PacketBatch.PACKET_AT;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lutra.feature.Report;
import io.lutra.fleet.SwitchSpec;
import io.lutra.packet.Bytes;
import io.lutra.packet.Erspan;
import io.lutra.packet.Headers;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * Packs one switch's packets into batches. It keeps each frame's headers, and never its payload.
 */
public final class PacketBatchWriter {
  /** Large enough that the cost of a Kafka record vanishes, and far below a broker's limit. */
  private static final int MAX_BYTES = 1 << 17;

  /** All of a batch falls in one rate window, so it must be brief. */
  private static final int MAX_SPAN_MILLIS = 50;

  private final int reportBytes;
  private final ObjIntConsumer<byte[]> out;
  private final byte[] buffer = new byte[MAX_BYTES];
  private final Headers headers = new Headers();
  private final int firstPacketAt;
  private int size;
  private int count;
  private long batchMillis;

  /**
   * @param out takes each batch, and the number of packets in it
   */
  public PacketBatchWriter(String switchName, PacketBatch.Kind kind, ObjIntConsumer<byte[]> out) {
    this.reportBytes = kind == PacketBatch.Kind.REPORTS ? Report.BYTES : 0;
    this.out = out;
    byte[] name = SwitchSpec.checkName(switchName).getBytes(US_ASCII);
    Bytes.put32(buffer, 0, PacketBatch.MAGIC);
    buffer[PacketBatch.VERSION_AT] = PacketBatch.VERSION;
    buffer[PacketBatch.KIND_AT] = (byte) kind.ordinal();
    buffer[PacketBatch.NAME_LENGTH_AT] = (byte) name.length;
    System.arraycopy(name, 0, buffer, NAME_AT, name.length);
    firstPacketAt = size = NAME_AT + name.length;
  }

  /**
   * Adds a frame, which for a batch of reports starts with its report.
   *
   * @param clockNanos the time that drives the counters: the capture's own in a replay
   */
  public void add(byte[] bytes, int offset, int length, long timeMillis, long clockNanos) {
    int frame = Erspan.parseUnwrapped(bytes, offset + reportBytes, length - reportBytes, headers);
    int kept = reportBytes + headers.end - frame;
    long delay = timeMillis - batchMillis;
    if (size + PACKET_AT + kept > MAX_BYTES || delay < 0 || delay > MAX_SPAN_MILLIS) {
      flush();
    }
    if (count++ == 0) {
      batchMillis = timeMillis;
    }
    Bytes.put16(buffer, size, (int) (timeMillis - batchMillis));
    Bytes.put64(buffer, size + PacketBatch.CLOCK_AT, clockNanos);
    Bytes.put16(buffer, size + PacketBatch.LENGTH_AT, kept);
    System.arraycopy(bytes, offset, buffer, size + PACKET_AT, reportBytes);
    System.arraycopy(bytes, frame, buffer, size + PACKET_AT + reportBytes, kept - reportBytes);
    size += PACKET_AT + kept;
  }

  public void flush() {
    if (count > 0) {
      Bytes.put32(buffer, PacketBatch.COUNT_AT, count);
      Bytes.put64(buffer, PacketBatch.TIME_AT, batchMillis);
      out.accept(Arrays.copyOf(buffer, size), count);
      size = firstPacketAt;
      count = 0;
    }
  }
}
