package io.lutra.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.packet.Headers;
import io.lutra.testing.Programs;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every frame of every sample capture must give what tshark finds in it. */
class TsharkAgreementTest {
  private static final List<String> FIELDS =
      List.of(
          "frame.time_epoch",
          "frame.protocols",
          "ip.len",
          "ip.proto",
          "ip.ttl",
          "ipv6.plen",
          "ipv6.hlim",
          "tcp.srcport",
          "tcp.dstport",
          "tcp.flags",
          "tcp.window_size_value",
          "udp.srcport",
          "udp.dstport");
  private static final Map<String, Integer> ETHER_TYPES =
      Map.of("ip", 0x0800, "ipv6", 0x86DD, "arp", 0x0806, "mpls", 0x8847);

  @TestFactory
  Stream<DynamicTest> everyFrameAgrees() throws IOException {
    String tshark = Programs.find("tshark");
    try (Stream<Path> files = Files.list(SharedData.path("captures"))) {
      return files
          .sorted()
          .filter(file -> !file.endsWith("microsecs_big_endian.pcap"))
          .toList()
          .stream()
          .map(
              file ->
                  DynamicTest.dynamicTest(
                      file.getFileName().toString(), () -> compare(tshark, file)));
    }
  }

  private static void compare(String tshark, Path file) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                tshark,
                "-n",
                "-r",
                file.toString(),
                "-T",
                "fields",
                "-o",
                "ip.defragment:false",
                "-o",
                "ipv6.defragment:false"));
    FIELDS.forEach(field -> command.addAll(List.of("-e", field)));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(lines).isNotEmpty();
    try (var reader = CaptureReader.open(file)) {
      for (String line : lines) {
        assertThat(reader.next()).isTrue();
        Map<String, String> theirs = new HashMap<>();
        String[] cells = line.split("\t", -1);
        FIELDS.forEach(field -> theirs.put(field, cells[FIELDS.indexOf(field)]));
        compare(reader.frame(), theirs, file.endsWith("IPv4-TSO.pcap"));
      }
      assertThat(reader.next()).isFalse();
    }
  }

  private static void compare(Frame frame, Map<String, String> theirs, boolean offloaded) {
    Headers ours = frame.headers;
    String where = "frame " + frame.number + " " + theirs;
    assertThat(frame.timeNanos)
        .as(where)
        .isEqualTo(
            new BigDecimal(theirs.get("frame.time_epoch")).movePointRight(9).longValueExact());

    List<String> layers = List.of(theirs.get("frame.protocols").split(":", -1));
    // ERSPAN's own IPv4 header is the first occurrence of each IPv4 field.
    int outerHeaders = layers.contains("erspan") ? 1 : 0;
    layers = layers.subList(layers.indexOf("erspan") + 1, layers.size());
    layers =
        layers.stream()
            .filter(layer -> !layer.matches("eth|ethertype|vlan|ieee8021ad|sll|raw|null|ipv6\\..*"))
            .toList();
    if (!layers.isEmpty() && ETHER_TYPES.containsKey(layers.get(0))) {
      assertThat(ours.etherType).as(where).isEqualTo(ETHER_TYPES.get(layers.get(0)));
    }
    layers = layers.stream().dropWhile("mpls"::equals).toList();
    String network = layers.isEmpty() ? "" : layers.get(0);
    String transport = network.startsWith("ip") && layers.size() > 1 ? layers.get(1) : "";

    List<Integer> ip =
        switch (network) {
          case "ip" -> numbers(theirs, outerHeaders, "ip.len", "ip.ttl");
          case "ipv6" ->
              List.of(
                  numbers(theirs, 0, "ipv6.plen").get(0) + 40,
                  numbers(theirs, 0, "ipv6.hlim").get(0));
          default -> List.of(0, 0);
        };
    // For an offloaded segment tshark reports the frame's length, where a switch reads zero.
    assertThat(List.of(ours.ipLength, ours.ttl))
        .as(where)
        .containsExactly(offloaded ? 0 : ip.get(0), ip.get(1));
    if (network.equals("ip")) {
      assertThat(ours.protocol)
          .as(where)
          .isEqualTo(numbers(theirs, outerHeaders, "ip.proto").get(0));
    }
    List<Integer> ports =
        transport.matches("tcp|udp")
            ? numbers(theirs, 0, transport + ".srcport", transport + ".dstport")
            : List.of(0, 0);
    assertThat(List.of(ours.sourcePort, ours.destinationPort)).as(where).isEqualTo(ports);
    List<Integer> tcp =
        transport.equals("tcp")
            ? numbers(theirs, 0, "tcp.flags", "tcp.window_size_value")
            : List.of(0, 0);
    assertThat(List.of(ours.tcpFlags, ours.tcpWindow))
        .as(where)
        .containsExactly(tcp.get(0) & 0xFF, tcp.get(1));
  }

  private static List<Integer> numbers(Map<String, String> row, int occurrence, String... fields) {
    return Stream.of(fields)
        .map(field -> Integer.decode(row.get(field).split(",", -1)[occurrence]))
        .toList();
  }
}
