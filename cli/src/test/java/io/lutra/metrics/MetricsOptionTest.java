package io.lutra.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.lutra.input.BadInputException;
import io.lutra.local.LocalFlink;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MetricsOptionTest {
  private static Map<String, String> options(String... arguments) throws IOException {
    return CommandLine.populateCommand(new MetricsOption(), arguments).flinkOptions();
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  @Test
  void nothingIsServedUnlessAskedFor() throws Exception {
    assertThat(options()).isEmpty();
  }

  @Test
  void aPortAloneServesALocalFlinksMetricsOnLoopback() throws Exception {
    int port;
    try (var free = listen()) {
      port = free.getLocalPort();
    }
    Map<String, String> options = options("--metrics", String.valueOf(port));
    assertThat(options).containsEntry("metrics.reporter.prom.host", "127.0.0.1");

    try (var unused =
        LocalFlink.start(
            "one-job",
            Configuration.fromMap(options),
            env -> env.fromSequence(1, 2).sinkTo(new DiscardingSink<>()))) {
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(() -> assertThat(scrape(port)).contains("_Status_JVM_Threads_Count{"));
    }
    assertThatThrownBy(() -> scrape(port)).isInstanceOf(IOException.class);
  }

  private static String scrape(int port) throws IOException {
    try (InputStream in = URI.create("http://127.0.0.1:" + port).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void aPortInUseIsAnError() throws Exception {
    try (var taken = listen()) {
      assertThatThrownBy(() -> options("--metrics", ":" + taken.getLocalPort()))
          .hasMessageStartingWith("cannot serve metrics on 127.0.0.1:" + taken.getLocalPort());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "0", "70000", "127.0.0.1:x", ""})
  void whatIsNoAddressIsRefused(String text) {
    assertThatThrownBy(() -> options("--metrics", text)).isInstanceOf(BadInputException.class);
  }
}
