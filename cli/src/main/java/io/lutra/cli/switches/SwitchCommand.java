package io.lutra.cli.switches;

import static io.lutra.input.BadInputException.require;

import com.google.common.net.HostAndPort;
import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.client.Channels;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.server.ServerTls;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.Pipeline;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "switch", description = "Run a software switch with a P4Runtime server.")
final class SwitchCommand implements Callable<Integer> {
  private static final int P4RUNTIME_PORT = 9559;
  private static final long WATCH_MILLIS = 50;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "MODELS",
      arity = "0..1",
      description = "A model folder or a layout file, for its layout. With none, the default one.")
  private @Nullable Path models;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      defaultValue = "127.0.0.1:" + P4RUNTIME_PORT,
      description = "Port 0 takes any that is free.")
  private String listen;

  @Option(names = "--device-id", defaultValue = "1", paramLabel = "N", description = "Its device.")
  private long deviceId;

  @Option(names = "--act-as", defaultValue = "pi", description = "The server: pi or stratum.")
  private Dialect dialect;

  @Option(
      names = "--captures",
      paramLabel = "DATA",
      description = "A capture or a manifest (.csv) to pass through each version that goes live.")
  private @Nullable Path captures;

  @Option(names = "--duration", description = "Stop after this long. With none, run until stopped.")
  private @Nullable Duration duration;

  @Option(names = "--tls-certificate", paramLabel = "PEM", description = "Turns on TLS.")
  private @Nullable String certificate;

  @Option(names = "--tls-key", paramLabel = "PEM", description = "That certificate's key.")
  private @Nullable String key;

  @Option(
      names = "--tls-client-ca",
      paramLabel = "PEM",
      description = "Admit only clients with a certificate from this authority.")
  private @Nullable String clientCa;

  @Option(names = "--allow-plaintext", description = "Go without TLS beyond loopback.")
  private boolean allowPlaintext;

  @Override
  public Integer call() throws InterruptedException {
    Layout layout = models == null ? Layouts.DEFAULT : ModelFolder.readLayout(models);
    Optional<CaptureTrial> trial = Optional.ofNullable(captures).map(CaptureTrial::of);
    PrintWriter out = spec.commandLine().getOut();
    try (SoftwareSwitch device = configure(SoftwareSwitch.builder(Pipeline.of(layout))).start()) {
      out.println("Listening on " + device.address() + " as device " + deviceId + ".");
      long startNanos = System.nanoTime();
      long served = 0;
      while (duration == null || System.nanoTime() - startNanos < duration.toNanos()) {
        long version = device.version();
        if (version != served && version != 0) {
          out.println("Version " + version + " is live.");
          trial.ifPresent(traffic -> out.println(traffic.run(device.dataPlane())));
        }
        served = version;
        Thread.sleep(WATCH_MILLIS);
      }
    }
    return 0;
  }

  private SoftwareSwitch.Builder configure(SoftwareSwitch.Builder builder) {
    HostAndPort address = address();
    if (certificate != null && key != null) {
      builder.tls(new ServerTls(certificate, key, Optional.ofNullable(clientCa)));
    } else {
      require(
          certificate == null && key == null && clientCa == null,
          "TLS needs both --tls-certificate and --tls-key");
      require(
          allowPlaintext || Channels.isLoopback(address.getHost()),
          "%s is not loopback, so it needs TLS; to go without, add --allow-plaintext",
          listen);
    }
    return builder
        .listenOn(address.getHost(), address.getPortOrDefault(P4RUNTIME_PORT))
        .deviceId(deviceId)
        .dialect(dialect);
  }

  private HostAndPort address() {
    try {
      HostAndPort address = HostAndPort.fromString(listen);
      // A bare number would be taken for an IPv4 address.
      require(!address.getHost().matches("\\d*"), "--listen '%s' must be host:port", listen);
      return address;
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--listen '" + listen + "' must be host:port", e);
    }
  }
}
