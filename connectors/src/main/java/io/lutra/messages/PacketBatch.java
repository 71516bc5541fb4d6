package io.lutra.messages;

import static io.lutra.input.BadInputException.require;
import static io.lutra.packet.Bytes.i64;
import static io.lutra.packet.Bytes.u16;
import static io.lutra.packet.Bytes.u32;
import static io.lutra.packet.Bytes.u8;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lutra.feature.Report;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;

/**
 * A record of the packets topic: the headers of many packets from one switch. It is read in place.
 *
 * <pre>
 * "LTPB", version (1 byte), kind (1), count (4), time in ms (8), name length (1), switch name
 * for each packet: ms after the batch's time (2), counter clock in ns (8), length (2), bytes
 * </pre>
 */
public record PacketBatch(String switchName, Kind kind, long timeMillis, int count, byte[] bytes) {
  static final int MAGIC = 0x4C545042;
  static final int VERSION = 1;
  static final int VERSION_AT = 4;
  static final int KIND_AT = 5;
  static final int COUNT_AT = 6;
  static final int TIME_AT = 10;
  static final int NAME_LENGTH_AT = 18;
  static final int NAME_AT = 19;
  static final int CLOCK_AT = 2;
  static final int LENGTH_AT = 10;
  static final int PACKET_AT = 12;

  public enum Kind {
    /** Every frame that the switch received, from which the job computes the features. */
    FRAMES,
    /** A sample of frames, each behind the switch's {@link Report}. */
    REPORTS
  }

  @FunctionalInterface
  public interface Visitor {
    void packet(PacketBatch batch, int offset, int length, long timeMillis, long clockNanos);
  }

  /** Checks the whole record, so that a bad one is refused before any of it is counted. */
  public static PacketBatch read(byte[] bytes) {
    require(bytes.length >= NAME_AT && u32(bytes, 0) == MAGIC, "is not a batch of packets");
    require(
        bytes[VERSION_AT] == VERSION,
        "is a version %d batch; this reads version %d",
        u8(bytes, VERSION_AT),
        VERSION);
    require(
        u8(bytes, KIND_AT) < Kind.values().length, "has the unknown kind %d", u8(bytes, KIND_AT));
    Kind kind = Kind.values()[bytes[KIND_AT]];
    int at = NAME_AT + u8(bytes, NAME_LENGTH_AT);
    require(at <= bytes.length, "is cut short in its header");
    String name = SwitchSpec.checkName(new String(bytes, NAME_AT, at - NAME_AT, US_ASCII));
    int count = 0;
    for (; at + PACKET_AT <= bytes.length; count++) {
      int length = u16(bytes, at + LENGTH_AT);
      at += PACKET_AT + length;
      if (kind == Kind.REPORTS
          && at <= bytes.length
          && !Report.startsAt(bytes, at - length, length)) {
        throw new BadInputException("packet " + (count + 1) + " has no report");
      }
    }
    require(at == bytes.length, "is cut short in a packet");
    require(
        count == u32(bytes, COUNT_AT),
        "holds %d packets, but says %d",
        count,
        u32(bytes, COUNT_AT));
    return new PacketBatch(name, kind, i64(bytes, TIME_AT), count, bytes);
  }

  public void forEach(Visitor visitor) {
    int at = NAME_AT + u8(bytes, NAME_LENGTH_AT);
    while (at < bytes.length) {
      int length = u16(bytes, at + LENGTH_AT);
      visitor.packet(
          this, at + PACKET_AT, length, timeMillis + u16(bytes, at), i64(bytes, at + CLOCK_AT));
      at += PACKET_AT + length;
    }
  }
}
