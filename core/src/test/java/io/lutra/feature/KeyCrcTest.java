package io.lutra.feature;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.lutra.packet.Headers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyCrcTest {
  @Property(seed = "1")
  void equalsTheStandardCrcOfTheKeysBytes(@ForAll long seed, @ForAll boolean ipv4) {
    var random = new Random(seed);
    var packet = new Headers();
    packet.sourceHigh = ipv4 ? 0 : random.nextLong();
    packet.sourceLow = random.nextLong() >>> (ipv4 ? 32 : 0);
    packet.destinationHigh = ipv4 || random.nextBoolean() ? 0 : random.nextLong();
    packet.destinationLow = random.nextLong() >>> (ipv4 ? 32 : 0);
    packet.protocol = random.nextInt(256);
    packet.sourcePort = random.nextInt(65_536);
    packet.destinationPort = random.nextInt(65_536);
    byte[] key =
        ByteBuffer.allocate(37)
            .putLong(packet.sourceHigh)
            .putLong(packet.sourceLow)
            .putLong(packet.destinationHigh)
            .putLong(packet.destinationLow)
            .put((byte) packet.protocol)
            .putShort((short) packet.sourcePort)
            .putShort((short) packet.destinationPort)
            .array();

    assertThat(
            List.of(
                KeyCrc.flow(packet),
                KeyCrc.source(packet),
                KeyCrc.destination(packet),
                KeyCrc.pair(packet)))
        .containsExactly(crc(key, 0, 37), crc(key, 0, 16), crc(key, 16, 16), crc(key, 0, 32));
  }

  private static int crc(byte[] key, int from, int length) {
    return Hashing.crc32().hashBytes(key, from, length).asInt();
  }
}
