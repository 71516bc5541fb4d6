package io.lutra.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.BaseEncoding;
import io.lutra.input.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PacketBatchTest {
  private static final int HEADER_BYTES = 42;
  private static final byte[] UDP_WITH_PAYLOAD =
      BaseEncoding.base16()
          .decode(
              "0200000000010200000000020800"
                  + "4500002200000000401100000A0000010A000002"
                  + "C0000035000E0000"
                  + "534543524554");

  private record Packet(long timeMillis, long clockNanos, String bytes) {}

  @Property(seed = "1", tries = 50)
  void everyPacketComesBackWithItsTimesAndWithoutItsPayload(@ForAll long seed) {
    var random = new Random(seed);
    List<Packet> written = new ArrayList<>();
    List<Packet> read = new ArrayList<>();
    var writer =
        new PacketBatchWriter(
            "edge-1",
            PacketBatch.Kind.FRAMES,
            (bytes, count) ->
                PacketBatch.read(bytes)
                    .forEach(
                        (batch, offset, length, time, clock) ->
                            read.add(
                                new Packet(
                                    time,
                                    clock,
                                    BaseEncoding.base16().encode(batch.bytes(), offset, length)))));
    long time = 1_700_000_000_000L;
    for (int packets = random.nextInt(6_000); packets > 0; packets--) {
      time += random.nextInt(3_000) == 0 ? random.nextInt(-100_000, 100_000) : 0;
      long clock = random.nextLong();
      writer.add(UDP_WITH_PAYLOAD, 0, UDP_WITH_PAYLOAD.length, time, clock);
      written.add(
          new Packet(time, clock, BaseEncoding.base16().encode(UDP_WITH_PAYLOAD, 0, HEADER_BYTES)));
    }
    writer.flush();

    assertThat(read).isEqualTo(written);
  }

  @Test
  void everyCutOfABatchIsRefused() {
    byte[] whole = batch();
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> PacketBatch.read(cut)).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void framesThatClaimToBeReportsAreRefused() {
    byte[] bytes = batch();
    bytes[PacketBatch.KIND_AT] = 1;

    assertThatThrownBy(() -> PacketBatch.read(bytes)).hasMessage("packet 1 has no report");
  }

  @Property(seed = "2")
  void aDamagedBatchIsRefusedOrStaysWithinItsBytes(@ForAll long seed) {
    var random = new Random(seed);
    byte[] bytes = batch();
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    try {
      PacketBatch.read(bytes)
          .forEach(
              (batch, offset, length, time, clock) ->
                  assertThat(offset + length).isLessThanOrEqualTo(bytes.length));
    } catch (BadInputException refused) {
      assertThat(refused.getMessage()).isNotBlank();
    }
  }

  private static byte[] batch() {
    List<byte[]> batches = new ArrayList<>();
    var writer =
        new PacketBatchWriter("s1", PacketBatch.Kind.FRAMES, (bytes, count) -> batches.add(bytes));
    writer.add(UDP_WITH_PAYLOAD, 0, UDP_WITH_PAYLOAD.length, 1, 1);
    writer.add(UDP_WITH_PAYLOAD, 0, UDP_WITH_PAYLOAD.length, 2, 2);
    writer.flush();
    return batches.get(0);
  }
}
