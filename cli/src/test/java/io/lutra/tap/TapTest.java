package io.lutra.tap;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.input.Yaml;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Publisher;
import io.lutra.messages.PacketBatch;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class TapTest {
  @Test
  void withKafkaSilentItShedsAndCountsEveryPacketAndIgnoresFramesWithNoReport() throws Exception {
    byte[] frame = new byte[60];
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var publisher =
            new Publisher(
                Yaml.parse(
                    "{bootstrapServers: '127.0.0.1:%d', properties: {max.block.ms: 1, request.timeout.ms: 200}}"
                        .formatted(silent.getLocalPort()),
                    KafkaSettings.class))) {
      var tap = new Tap(publisher, 300_000);
      Tap.Port span = tap.port("s1", PacketBatch.Kind.FRAMES);
      for (int i = 0; i < 500_000; i++) {
        span.add(frame, frame.length, 0);
      }
      tap.port("s2", PacketBatch.Kind.REPORTS).add(frame, frame.length, 0);
      tap.close();

      assertThat(tap.totals()).isEqualTo(new Tap.Totals(500_000, 500_000, 1));
    }
  }
}
