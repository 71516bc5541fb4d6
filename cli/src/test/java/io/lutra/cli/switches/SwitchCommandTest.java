package io.lutra.cli.switches;

import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.cli.Cli;
import io.lutra.cli.Lutra;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.Certificates;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.RandomModels;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchCommandTest {
  @TempDir private Path folder;

  @Test
  void takesAPushOverMutualTlsAndPassesItsCapturesThroughIt() throws Exception {
    ModelFolder.write(folder, RandomModels.constant(Layouts.DEFAULT, 3));
    Files.write(folder.resolve("blank.pcap"), blankFrames(7));
    Path manifest =
        Files.writeString(folder.resolve("all.csv"), "capture,label\nblank.pcap,normal\n");
    Certificates both = Certificates.create(folder, "both");
    String[] command =
        words(
            "switch",
            folder,
            "--listen",
            "127.0.0.1:0",
            "--captures",
            manifest,
            "--tls-certificate",
            both.certificate(),
            "--tls-key",
            both.key(),
            "--tls-client-ca",
            both.certificate());
    var out = new StringWriter();
    var running =
        new Thread(
            () ->
                Lutra.commandLine(command)
                    .setOut(new PrintWriter(out))
                    .setErr(new PrintWriter(out))
                    .execute(command));
    running.start();
    try {
      String banner = patiently().until(out::toString, text -> text.contains("\n"));
      Cli push =
          Cli.run(
              "push",
              folder,
              "--switch",
              banner.split(" ", -1)[2],
              "--tls-server-name",
              "localhost",
              "--tls-ca",
              both.certificate(),
              "--tls-certificate",
              both.certificate(),
              "--tls-key",
              both.key());

      assertThat(push.err()).isEmpty();
      assertThat(patiently().until(out::toString, text -> text.contains("class")))
          .contains("Version 1 is live.", " 7 class 3");
    } finally {
      running.interrupt();
      running.join();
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

  private static String[] words(Object... arguments) {
    return Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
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
