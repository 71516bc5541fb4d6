package io.lutra.loop;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import io.lutra.cli.Cli;
import io.lutra.config.ConfigFile;
import io.lutra.input.Yaml;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.kafka.Topics;
import io.lutra.local.LocalBroker;
import io.lutra.local.LocalStack;
import io.lutra.rates.SwitchRate;
import io.lutra.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code lutra run} to the end of topics that were filled beforehand, on a broker that needs SASL.
 */
class BoundedJobTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"lutra\" password=\"%s\";";

  @TempDir static Path folder;
  private static LocalBroker broker;

  @BeforeAll
  static void start() throws Exception {
    Files.writeString(folder.resolve("password"), "s3cret");
    broker =
        LocalBroker.start(
            folder.resolve("kafka"),
            Map.of(
                "listener.security.protocol.map", "PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name", "PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.plaintext.plain.sasl.jaas.config",
                    LOGIN.formatted("s3cret").replace(";", " user_lutra=\"s3cret\";")));
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  private static Path config(String name) throws Exception {
    ObjectNode settings =
        LocalStack.plainSettings(broker.address(), folder.resolve(name), List.of());
    settings
        .withObject("/kafka")
        .put("topicPrefix", name + ".")
        .put("packetPartitions", 3)
        .putObject("frameTopics")
        .put(name + ".raw", "pycapa");
    settings
        .withObject("/kafka/properties")
        .put("security.protocol", "SASL_PLAINTEXT")
        .put("sasl.mechanism", "PLAIN")
        .put("sasl.jaas.config", LOGIN.formatted("${dir:" + folder + ":password}"));
    settings.putObject("input").put("stopAtEnd", true);
    settings.putObject("flink").put("parallelism.default", 2).put("restart-strategy.type", "none");
    return Files.write(folder.resolve(name + ".yaml"), Yaml.MAPPER.writeValueAsBytes(settings));
  }

  private static Map<String, Long> packetsAfterRun(Path config, Wire wire) throws Exception {
    Cli run = Cli.run("run", "--config", config);
    assertThat(run.status()).as(run.err()).isZero();
    return wire.read(Topic.RATES, SwitchRate.class).stream()
        .collect(groupingBy(SwitchRate::switchName, summingLong(SwitchRate::packets)));
  }

  @Test
  void anEmptyAShortAndALongPartitionFinishWithEveryPacketCounted() throws Exception {
    Path config = config("uneven");
    KafkaSettings kafka = ConfigFile.read(config).kafka();
    Topics.ensure(kafka);
    long start = System.currentTimeMillis() - 600_000;
    try (var wire = new Wire(kafka)) {
      wire.send(Topic.PACKETS, 1, Wire.batch("short", start + 500_000, 5));
      for (int i = 0; i < 400; i++) {
        wire.send(Topic.PACKETS, 2, Wire.batch("long", start + 1_000L * i, 100));
      }
      wire.send("uneven.raw", 0, Longs.toByteArray(start * 1_000), new byte[60]);

      assertThat(packetsAfterRun(config, wire))
          .isEqualTo(Map.of("short", 5L, "long", 40_000L, "pycapa", 1L));
    }
  }

  @Test
  void aReplayOfRealCapturesArrivesWhole() throws Exception {
    Path manifest = SharedData.path("packets/test.csv");
    Path config = config("replayed");

    Cli replay =
        Cli.run(
            "replay",
            manifest,
            "--config",
            config,
            "--switch",
            "a",
            "--switch",
            "b",
            "--rate",
            "1e6");

    assertThat(replay.out()).as(replay.err()).contains("Replayed 48294 packets");
    try (var wire = new Wire(ConfigFile.read(config).kafka())) {
      Map<String, Long> packets = packetsAfterRun(config, wire);
      assertThat(packets.get("a") + packets.get("b")).isEqualTo(48_294);
    }
  }
}
