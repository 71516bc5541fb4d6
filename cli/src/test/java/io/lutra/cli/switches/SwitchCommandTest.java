package io.lutra.cli.switches;

import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lutra.cli.Cli;
import io.lutra.cli.Lutra;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.local.LocalBroker;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.Certificates;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.RandomModels;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchCommandTest {
  @TempDir private Path folder;

  @Test
  void takesAPushOverMutualTlsAndPassesItsCapturesThroughIt() throws Exception {
    ModelFolder.write(folder, RandomModels.constant(Layouts.DEFAULT, 3));
    Certificates both = Certificates.create(folder, "both");
    try (var running =
        new Running(
            "--captures",
            manifest(),
            "--tls-certificate=" + both.certificate(),
            "--tls-key=" + both.key(),
            "--tls-client-ca=" + both.certificate())) {
      Cli push =
          Cli.run(
              "push",
              folder,
              "--switch=" + running.address(),
              "--tls-server-name=localhost",
              "--tls-ca=" + both.certificate(),
              "--tls-certificate=" + both.certificate(),
              "--tls-key=" + both.key());

      assertThat(push.err()).isEmpty();
      assertThat(running.await("class")).contains("Version 1 is live.", " 7 class 3");
    }
  }

  @Test
  @Tag("extended")
  void withKafkaItPublishesMirrorsCountersAndLabels() throws Exception {
    ModelFolder.write(folder, RandomModels.constant(Layouts.DEFAULT, 3));
    try (var broker = LocalBroker.start(Files.createDirectory(folder.resolve("kafka")));
        var running =
            new Running("--captures", manifest(), "--kafka", broker.address(), "--name", "edge")) {
      assertThat(Cli.run("push", folder, "--switch", running.address(), "--mirror-port", 2).err())
          .isEmpty();

      for (Topic topic : List.of(Topic.PACKETS, Topic.TELEMETRY, Topic.LABELS)) {
        try (var reader = new TopicReader(KafkaSettings.of(broker.address()), topic)) {
          patiently().until(() -> !reader.poll(Duration.ofMillis(100)).isEmpty());
        }
      }
    }
  }

  @Test
  void aPortInUseIsNamed() {
    try (var first = SoftwareSwitch.start(Layouts.DEFAULT, 1)) {
      Cli second = Cli.run("switch", "--listen", first.address(), "--duration", "1ms");

      assertThat(second.status()).isEqualTo(2);
      assertThat(second.err()).contains("cannot listen on " + first.address());
    }
  }

  @Test
  void unsafeOrMistypedOptionsAreRefused() {
    assertThat(Cli.run("switch", "--listen", "192.0.2.1:0").err()).contains("--allow-plaintext");
    assertThat(Cli.run("switch", "--listen", "9559").err()).contains("must be host:port");
    assertThat(Cli.run("switch", "--tls-key", "key.pem").err()).contains("--tls-certificate");
    assertThat(Cli.run("switch", "--captures", "absent.pcap").err()).contains("no such file");
  }

  /** The command on a thread of its own, for the layout of the folder. */
  private final class Running implements AutoCloseable {
    private final StringWriter out = new StringWriter();
    private final Thread thread;

    Running(Object... options) {
      Object[] command = {"switch", folder, "--listen=127.0.0.1:0"};
      String[] words =
          Arrays.stream(ObjectArrays.concat(command, options, Object.class))
              .map(Object::toString)
              .toArray(String[]::new);
      var printer = new PrintWriter(out);
      thread =
          new Thread(() -> Lutra.commandLine(words).setOut(printer).setErr(printer).execute(words));
      thread.start();
    }

    String await(String text) {
      return patiently().until(out::toString, printed -> printed.contains(text));
    }

    String address() {
      return await("as device").split(" ", -1)[2];
    }

    @Override
    public void close() {
      thread.interrupt();
      Uninterruptibles.joinUninterruptibly(thread);
    }
  }

  private Path manifest() throws IOException {
    Files.write(folder.resolve("blank.pcap"), blankFrames(7));
    return Files.writeString(folder.resolve("all.csv"), "capture,label\nblank.pcap,normal\n");
  }

  private static byte[] blankFrames(int count) {
    int frameBytes = 60;
    ByteBuffer pcap = ByteBuffer.allocate(24 + count * (16 + frameBytes));
    pcap.putInt(0xA1B2C3D4).putInt(0x0002_0004).putLong(0).putInt(65_535).putInt(1);
    for (int i = 0; i < count; i++) {
      pcap.putLong(i).putInt(frameBytes).putInt(frameBytes).put(new byte[frameBytes]);
    }
    return pcap.array();
  }
}
