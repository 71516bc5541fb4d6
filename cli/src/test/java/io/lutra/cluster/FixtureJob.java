package io.lutra.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.control.JobView;
import io.lutra.control.Order;
import io.lutra.demo.QuickConfig;
import io.lutra.input.Json;
import io.lutra.kafka.KafkaSettings;
import io.lutra.local.ControlClient;
import io.lutra.local.LocalBroker;
import io.lutra.local.LocalFlink;
import io.lutra.local.LocalJob;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.EventMessage;
import io.lutra.model.ModelFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The small job that fixtures come from and are restored into: one switch, and a new broker. */
final class FixtureJob implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(4);

  final JobConfig config;
  final LocalFlink flink;
  final SoftwareFleet fleet;

  private final Closer closer = Closer.create();

  FixtureJob(Path scratch, Path layout, Path store, Map<String, String> flinkOptions)
      throws Exception {
    var broker = LocalBroker.start(scratch.resolve("kafka"));
    closer.register(broker::close);
    var switches = SoftwareFleet.startSwitches(ModelFolder.readLayout(layout), 1);
    ObjectNode settings =
        QuickConfig.of(broker.address(), store, List.of(switches.get("s1").spec("s1")));
    settings.withObject("/models").put("layout", layout.toString());
    settings.withObject("/labels").put("maxLabels", 600);
    settings.withObject("/learning/sample").put("rowsPerClass", 1_000);
    settings
        .withObject("/flink")
        .put("execution.checkpointing.dir", scratch.resolve("checkpoints").toUri().toString());
    config = Json.convert(settings, JobConfig.class);
    flink = LocalJob.start(Setup.of(config), flinkOptions);
    fleet =
        new SoftwareFleet(
            switches, KafkaSettings.of(broker.address()), (name, outcome, label) -> {});
    closer.register(fleet::close);
    closer.register(flink::close);
  }

  EventMessage order(Order order) throws IOException {
    return new ControlClient(config.kafka()).send(order, PATIENCE).orElseThrow();
  }

  JobView status() throws IOException {
    return Json.convert(order(new Order.Status()).details().path("status"), JobView.class);
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
