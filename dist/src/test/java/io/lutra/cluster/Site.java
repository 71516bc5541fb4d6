package io.lutra.cluster;

import static io.lutra.cluster.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.control.JobView;
import io.lutra.control.Order;
import io.lutra.demo.QuickConfig;
import io.lutra.fleet.SwitchStatus;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topics;
import io.lutra.local.ControlClient;
import io.lutra.local.LocalBroker;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.EventMessage;
import io.lutra.model.CatalogueFormat;
import io.lutra.model.Layouts;
import io.lutra.replay.Lane;
import io.lutra.replay.MadeUpTraffic;
import io.lutra.store.FileModelStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** All that a job runs against: a broker, and tapped software switches with made-up traffic. */
final class Site implements AutoCloseable {
  final LocalBroker broker;
  final KafkaSettings kafka;
  final SoftwareFleet fleet;
  final Verdicts verdicts = new Verdicts();

  /** The job's settings, which a test may change before {@link #configFile}. */
  final ObjectNode settings;

  private final Path folder;
  private final List<MadeUpTraffic> traffic = new ArrayList<>();

  Site(Path folder, int switchCount) throws Exception {
    this.folder = folder;
    broker = LocalBroker.start(folder.resolve("kafka"));
    kafka = KafkaSettings.of(broker.address());
    Topics.ensure(kafka);
    var switches = SoftwareFleet.startSwitches(Layouts.DEFAULT, switchCount);
    fleet = new SoftwareFleet(switches, kafka, verdicts);
    settings =
        QuickConfig.of(
            broker.address(),
            folder.resolve("models"),
            switches.keySet().stream().map(name -> switches.get(name).spec(name)).toList());
    settings.withObject("/flink").put("execution.checkpointing.interval", "5s");
    settings.withObject("/learning/sample").put("rowsPerClass", 1_000);
    settings.withObject("/labels").put("maxLabels", 5_000);
    settings.withObject("/training/lutra").put("steps", 100);
    for (int seed = 0; seed < switchCount; seed++) {
      traffic.add(new MadeUpTraffic(seed));
    }
    setAttacks(0.1, 0);
    play(true);
  }

  void play(boolean withLabels) {
    List<Lane> lanes = fleet.replayer().lanes();
    for (int i = 0; i < lanes.size(); i++) {
      lanes.get(i).play(List.of(traffic.get(i)), withLabels);
    }
  }

  Path configFile() throws IOException {
    Path file = folder.resolve("lutra.yaml");
    Yaml.MAPPER.writeValue(file.toFile(), settings);
    return file;
  }

  /** Packets a second, on each switch. */
  void setRate(double rate) {
    fleet.replayer().lanes().forEach(lane -> lane.setRate(rate));
  }

  void setAttacks(double scan, double flood) {
    traffic.forEach(madeUp -> madeUp.setAttacks(scan, flood));
  }

  EventMessage order(Order order) throws IOException {
    return new ControlClient(kafka)
        .send(order, Duration.ofSeconds(20))
        .orElseThrow(() -> new IOException("the job did not answer"));
  }

  JobView status() throws IOException {
    return Json.convert(order(new Order.Status()).details().path("status"), JobView.class);
  }

  /** Waits until every switch serves a settled version above the given one, and returns it. */
  long awaitVersionAbove(long old) {
    return await("a version above " + old + " on every switch")
        .until(this::status, job -> job.version() > old && isSettled(job))
        .version();
  }

  private boolean isSettled(JobView job) {
    return job.trial().isEmpty()
        && job.switches().stream()
            .allMatch(
                device ->
                    device.state().orElse(null) == SwitchStatus.State.IN_SYNC
                        && device.version() == job.version()
                        && verdicts.version(device.name()) == job.version());
  }

  /** Waits until every switch has caught more attack packets. */
  void awaitDetections() {
    for (String name : fleet.switches().keySet()) {
      long before = verdicts.detections(name);
      await("detections on " + name).until(() -> verdicts.detections(name) > before + 20);
    }
    assertThat(verdicts.lapses()).isEmpty();
  }

  byte[] storedCatalogue(long version) throws IOException {
    return CatalogueFormat.encode(
        new FileModelStore(folder.resolve("models").toString()).load(version));
  }

  /** Makes the job reach these switches at other addresses. */
  void readdress(Map<String, String> addresses) {
    for (var spec : settings.withArray("switches")) {
      String name = spec.path("name").asText();
      if (addresses.containsKey(name)) {
        ((ObjectNode) spec).put("address", addresses.get(name));
      }
    }
  }

  @Override
  public void close() {
    fleet.close();
    broker.close();
  }
}
