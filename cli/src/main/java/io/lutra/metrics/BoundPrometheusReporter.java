package io.lutra.metrics;

import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.metrics.prometheus.AbstractPrometheusReporter;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Flink's Prometheus reporter, on one address. Flink's own listens on every interface. */
public final class BoundPrometheusReporter extends AbstractPrometheusReporter {
  /** Flink finds it by a service file. */
  public static final class Factory implements MetricReporterFactory {
    @Override
    public MetricReporter createMetricReporter(Properties settings) {
      try {
        return new BoundPrometheusReporter(
            new InetSocketAddress(
                settings.getProperty("host"), Integer.parseInt(settings.getProperty("port"))));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final HTTPServer server;

  private BoundPrometheusReporter(InetSocketAddress address) throws IOException {
    server = new HTTPServer(address, registry(), true);
  }

  /** The Flink options that turn it on. */
  public static Map<String, String> options(String host, int port) {
    return Map.of(
        "metrics.reporter.prom.factory.class",
        Factory.class.getName(),
        "metrics.reporter.prom.host",
        host,
        "metrics.reporter.prom.port",
        String.valueOf(port),
        "metrics.reporter.prom.filterLabelValueCharacters",
        "false");
  }

  /** Flink shows the registry to its own package alone. */
  private CollectorRegistry registry() {
    try {
      Field field = AbstractPrometheusReporter.class.getDeclaredField("registry");
      field.setAccessible(true);
      return (CollectorRegistry) field.get(this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Flink's Prometheus reporter has changed", e);
    }
  }

  @Override
  public void close() {
    server.stop();
    super.close();
  }
}
