package io.lutra.local;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker in this process, on loopback. */
public final class LocalBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final KafkaConfig config;
  private final String address;
  private @Nullable KafkaRaftServer server;

  private LocalBroker(Path folder, int port, int controllerPort, Map<String, String> overrides) {
    address = HOST + ":" + port;
    String controller = HOST + ":" + controllerPort;
    var settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", "1");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("log.dirs", folder.toString());
    settings.put("auto.create.topics.enable", "false");
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("controlled.shutdown.enable", "false");
    settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
    settings.put("socket.send.buffer.bytes", "-1");
    settings.put("socket.receive.buffer.bytes", "-1");
    settings.putAll(overrides);
    config = KafkaConfig.fromProps(settings, false);
  }

  /** Starts a broker on a free port, with its data in the new {@code folder}. */
  public static LocalBroker start(Path folder) throws Exception {
    return start(folder, Map.of());
  }

  /** The same, with more broker settings. Its listener is called PLAINTEXT. */
  public static LocalBroker start(Path folder, Map<String, String> overrides) throws Exception {
    LocalBroker broker;
    try (var first = freePort();
        var second = freePort()) {
      broker = new LocalBroker(folder, first.getLocalPort(), second.getLocalPort(), overrides);
    }
    new Formatter()
        .setPrintStream(
            new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .addDirectory(folder.toString())
        .setMetadataLogDirectory(folder.toString())
        .setControllerListenerName("CONTROLLER")
        .run();
    broker.resume();
    return broker;
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddresses.forString(HOST));
  }

  public String address() {
    return address;
  }

  /** Starts a closed broker again, with its data and on its port. */
  public void resume() {
    server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
  }

  @Override
  public void close() {
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }
}
