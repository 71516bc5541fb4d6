package io.lutra.cli.switches;

import static io.lutra.input.BadInputException.require;

import com.google.common.net.HostAndPort;
import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import io.lutra.p4runtime.client.Channels;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.server.ServerTls;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.Pipeline;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where and how a software switch listens. */
final class ServerOptions {
  private static final int P4RUNTIME_PORT = 9559;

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

  long deviceId() {
    return deviceId;
  }

  SoftwareSwitch start(Layout layout) {
    var builder = SoftwareSwitch.builder(Pipeline.of(layout));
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
        .dialect(dialect)
        .start();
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
