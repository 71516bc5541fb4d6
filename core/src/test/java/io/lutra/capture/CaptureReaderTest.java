package io.lutra.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import io.lutra.input.BadInputException;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureReaderTest {
  private static final String UDP_TO_53 =
      "4500001c0000000040110000" + "0a0000010a000002" + "c000003500080000";
  private static final byte[] ETHERNET = hex("020000000001020000000002" + "0800" + UDP_TO_53);
  private static final byte[] COOKED = hex("00".repeat(14) + "0800" + UDP_TO_53);
  private static final byte[] COOKED_V2 = hex("0800" + "00".repeat(18) + UDP_TO_53);

  @TempDir Path folder;

  @Test
  void readsEveryLinkAsEthernetInEitherByteOrder() throws IOException {
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      assertThat(ports(pcap(order, 1, ETHERNET, 1))).containsExactly(53);
      assertThat(ports(pcap(order, 113, COOKED, 1))).containsExactly(53);
      assertThat(ports(pcap(order, 276, COOKED_V2, 1))).containsExactly(53);
      assertThat(ports(pcap(order, 0, hex("02000000" + UDP_TO_53), 1))).containsExactly(53);
    }
  }

  @Test
  void readsAFileLargerThanItsBuffer() throws IOException {
    assertThat(ports(pcap(ByteOrder.LITTLE_ENDIAN, 101, hex(UDP_TO_53), 30_000)))
        .isEqualTo(Collections.nCopies(30_000, 53));
  }

  @Test
  void readsAPcapngWhoseInterfacesHaveDifferentLinks() throws IOException {
    assertThat(ports(mixedPcapng())).containsExactly(53, 53);
  }

  @Test
  void namesWhatIsWrongWithAFile() {
    byte[] whole = pcap(ByteOrder.LITTLE_ENDIAN, 1, ETHERNET, 3);

    assertRefused(new byte[0], "the file is empty");
    assertRefused(hex("1f8b08000000"), "gunzip");
    assertRefused(hex("636170747572652c6c6162656c"), "not a pcap or pcapng file");
    assertRefused(Arrays.copyOf(whole, whole.length - 5), "frame 3: the file is cut short");
    assertThatThrownBy(() -> CaptureReader.open(folder.resolve("absent")))
        .hasMessageEndingWith("absent: no such file");
  }

  @Test
  void namesALinkThatItCannotRead() {
    Path netlink = SharedData.path("captures/microsecs_big_endian.pcap");

    assertThatThrownBy(() -> CaptureReader.forEach(netlink, frame -> {}))
        .hasMessageContaining("link type 253 (Linux netlink)");
  }

  @Test
  void aDamagedFileGivesFramesOrANamedErrorAndNothingElse() throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (int attempt = 0; attempt < 2_000; attempt++) {
      byte[] bytes = attempt % 2 == 0 ? mixedPcapng() : pcap(ByteOrder.BIG_ENDIAN, 113, COOKED, 3);
      for (int damage = 1 + random.nextInt(3); damage > 0; damage--) {
        bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : 0);
      }
      try {
        assertThat(ports(bytes)).allMatch(port -> port >= 0);
      } catch (BadInputException named) {
        assertThat(named).hasMessageStartingWith(folder.toString());
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 1_900);
  }

  private void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> ports(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private List<Integer> ports(byte[] content) throws IOException {
    List<Integer> ports = new ArrayList<>();
    CaptureReader.forEach(
        Files.write(folder.resolve("capture"), content),
        frame -> ports.add(frame.headers.destinationPort));
    return ports;
  }

  private static byte[] pcap(ByteOrder order, int linkType, byte[] frame, int copies) {
    ByteBuffer file = ByteBuffer.allocate(24 + copies * (16 + frame.length)).order(order);
    file.putInt(0xA1B2C3D4)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(65_535)
        .putInt(linkType);
    for (int i = 0; i < copies; i++) {
      file.putInt(i).putInt(0).putInt(frame.length).putInt(frame.length).put(frame);
    }
    return file.array();
  }

  private static byte[] mixedPcapng() {
    return Bytes.concat(
        block(0x0A0D0D0A, hex("1a2b3c4d00010000ffffffffffffffff")),
        block(1, hex("0001000000000000")),
        block(1, hex("0071000000000000" + "0009000109000000")),
        packet(1, COOKED),
        packet(0, ETHERNET));
  }

  private static byte[] packet(int interfaceId, byte[] frame) {
    return block(
        6,
        ByteBuffer.allocate(20 + frame.length)
            .putInt(interfaceId)
            .putLong(1)
            .putInt(frame.length)
            .putInt(frame.length)
            .put(frame)
            .array());
  }

  private static byte[] block(int type, byte[] body) {
    int size = 12 + (body.length + 3) / 4 * 4;
    return ByteBuffer.allocate(size)
        .putInt(type)
        .putInt(size)
        .put(body)
        .putInt(size - 4, size)
        .array();
  }

  private static byte[] hex(String text) {
    return BaseEncoding.base16().lowerCase().decode(text);
  }
}
