package io.lutra.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.lutra.input.Yaml;
import io.lutra.testing.Programs;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Prometheus on loopback, with the shipped configuration and rules. */
final class Prometheus implements AutoCloseable {
  private final int port = Loopback.freePort();
  private final Child process;

  Prometheus(Path parent, List<Integer> targetPorts) throws Exception {
    String program = Programs.find("prometheus");
    Path shipped = Archive.get().root().resolve("config/prometheus");
    Path folder = Files.createTempDirectory(parent, "prometheus");
    Files.copy(shipped.resolve("alerts.yml"), folder.resolve("alerts.yml"));
    ObjectNode config = Yaml.read(shipped.resolve("prometheus.yml"), ObjectNode.class);
    config.withObject("/global").put("scrape_interval", "2s").put("evaluation_interval", "2s");
    var targets = config.withObject("/scrape_configs/0/static_configs/0").putArray("targets");
    targetPorts.forEach(target -> targets.add(Loopback.HOST + ":" + target));
    Yaml.MAPPER.writeValue(folder.resolve("prometheus.yml").toFile(), config);
    process =
        Child.start(
            folder,
            program,
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            "--web.listen-address=" + Loopback.HOST + ":" + port);
  }

  /** The values that the query gives now, leaving out NaN, which a panel shows as a gap. */
  List<Double> values(String query) throws IOException, InterruptedException {
    return Streams.stream(api("query?query=" + URLEncoder.encode(query, UTF_8)).path("result"))
        .map(series -> series.at("/value/1").asDouble(Double.NaN))
        .filter(Double::isFinite)
        .toList();
  }

  JsonNode api(String path) throws IOException, InterruptedException {
    return Loopback.json(port, "/api/v1/" + path).path("data");
  }

  @Override
  public void close() {
    process.close();
  }
}
