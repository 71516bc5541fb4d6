package io.lutra.local;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.messages.Envelopes;
import io.lutra.messages.EventMessage;
import io.lutra.model.Layout;
import io.lutra.replay.Lane;
import io.lutra.store.FileModelStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** A broker, the job on Flink and some software switches, all in this process and on loopback. */
public final class LocalStack implements AutoCloseable {
  /** Gives the job's settings, from where the stack has put its parts. */
  @FunctionalInterface
  public interface Settings {
    ObjectNode of(String broker, Path store, List<SwitchSpec> switches) throws IOException;
  }

  private final Closer closer = Closer.create();
  private final Path configFile;
  private final JobConfig config;
  private final FileModelStore store;
  private final LocalFlink job;
  private final TopicReader events;
  private final SoftwareFleet fleet;

  public LocalStack(
      Layout layout,
      int switchCount,
      Settings settings,
      Function<FileModelStore, SoftwareFleet.Verdicts> verdicts)
      throws Exception {
    try {
      var scratch = new Scratch();
      closer.register(scratch::close);
      var broker = LocalBroker.start(scratch.resolve("kafka"));
      closer.register(broker::close);
      var switches = SoftwareFleet.startSwitches(layout, switchCount);
      switches.values().forEach(device -> closer.register(device::close));
      List<SwitchSpec> specs =
          switches.entrySet().stream().map(one -> one.getValue().spec(one.getKey())).toList();
      ObjectNode tree = settings.of(broker.address(), scratch.resolve("models"), specs);
      configFile = Files.write(scratch.resolve("lutra.yaml"), Yaml.MAPPER.writeValueAsBytes(tree));
      Setup setup = Setup.read(configFile);
      config = setup.config();
      store = new FileModelStore(config.models().store());
      job = LocalJob.start(setup);
      closer.register(job::close);
      events = new TopicReader(config.kafka(), Topic.EVENTS);
      closer.register(events::close);
      fleet = new SoftwareFleet(switches, config.kafka(), verdicts.apply(store));
      closer.register(fleet::close);
      // The job goes first, or it would report the switches as lost.
      closer.register(job::close);
    } catch (Exception e) {
      closer.close();
      throw e;
    }
  }

  public LocalStack(Layout layout, int switchCount, Settings settings) throws Exception {
    this(layout, switchCount, settings, store -> (name, outcome, label) -> {});
  }

  /** The settings that have no default, for the caller to add to. */
  public static ObjectNode plainSettings(String broker, Path store, List<SwitchSpec> switches) {
    ObjectNode settings = Json.MAPPER.createObjectNode();
    settings.putObject("kafka").put("bootstrapServers", broker);
    settings.putObject("models").put("store", store.toString());
    return settings.set("switches", Json.MAPPER.valueToTree(switches));
  }

  /** The events since the last call, waiting briefly for one. */
  public List<EventMessage> pollEvents() throws IOException {
    return events.poll(Duration.ofMillis(100)).stream()
        .map(record -> Envelopes.read(record.value(), EventMessage.class))
        .toList();
  }

  public Path configFile() {
    return configFile;
  }

  public JobConfig config() {
    return config;
  }

  public FileModelStore store() {
    return store;
  }

  public LocalFlink job() {
    return job;
  }

  public SoftwareFleet fleet() {
    return fleet;
  }

  public List<Lane> lanes() {
    return fleet.replayer().lanes();
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
