package io.lutra.metrics;

import com.google.common.net.HostAndPort;
import io.lutra.input.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Asks a command that runs the job to serve its metrics. */
public final class MetricsOption {
  @Option(
      names = "--metrics",
      paramLabel = "[HOST:]PORT",
      arity = "0..1",
      fallbackValue = "9249",
      description =
          "Serve metrics to Prometheus. The host is 127.0.0.1 and the port 9249 unless given.")
  private @Nullable String address;

  /** The Flink options for it, which are none if it was not given. */
  public Map<String, String> flinkOptions() throws IOException {
    if (address == null) {
      return Map.of();
    }
    HostAndPort parsed = parse(address);
    // Flink would only log a reporter that fails, and run on without it.
    try (var probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(parsed.getHost(), parsed.getPort()));
    } catch (IOException e) {
      throw new IOException("cannot serve metrics on " + parsed + ": " + e.getMessage(), e);
    }
    return BoundPrometheusReporter.options(parsed.getHost(), parsed.getPort());
  }

  private static HostAndPort parse(String text) {
    try {
      var parsed =
          HostAndPort.fromString(
              text.matches(":?\\d+") ? "127.0.0.1:" + text.replace(":", "") : text);
      if (parsed.getPortOrDefault(0) > 0) {
        return parsed;
      }
    } catch (IllegalArgumentException malformed) {
      // Refused below, like a missing port.
    }
    throw new BadInputException("--metrics: '" + text + "' is not a port or host:port");
  }
}
