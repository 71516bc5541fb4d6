package io.lutra.cli.switches;

import static io.lutra.input.BadInputException.require;

import io.lutra.cli.CommandFailure;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.p4runtime.client.SwitchFault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Names one switch on the command line, and how to reach it. */
public final class SwitchOptions {
  @Option(
      names = "--switch",
      required = true,
      paramLabel = "HOST:PORT",
      description = "The P4Runtime server.")
  private String address;

  @Option(names = "--device-id", defaultValue = "1", paramLabel = "N", description = "Its device.")
  private long deviceId;

  @Option(names = "--role", description = "The P4Runtime role, on a server that has roles.")
  private @Nullable String role;

  @Option(names = "--tls", description = "Use TLS. Any other --tls option implies it.")
  private boolean tls;

  @Option(names = "--tls-ca", paramLabel = "PEM", description = "The authority to trust.")
  private @Nullable String ca;

  @Option(names = "--tls-certificate", paramLabel = "PEM", description = "For mutual TLS.")
  private @Nullable String certificate;

  @Option(names = "--tls-key", paramLabel = "PEM", description = "That certificate's key.")
  private @Nullable String key;

  @Option(
      names = "--tls-server-name",
      paramLabel = "NAME",
      description = "The name in the server's certificate, if not its host.")
  private @Nullable String serverName;

  @Option(names = "--allow-plaintext", description = "Go without TLS beyond loopback.")
  private boolean allowPlaintext;

  public SwitchSpec spec(Optional<SwitchSpec.Program> program, Optional<Integer> mirrorPort) {
    require((certificate == null) == (key == null), "--tls-certificate and --tls-key go together");
    var files =
        new SwitchSpec.Tls(
            Optional.ofNullable(ca),
            Optional.ofNullable(certificate),
            Optional.ofNullable(key),
            Optional.ofNullable(serverName));
    boolean secure = tls || ca != null || certificate != null || serverName != null;
    return new SwitchSpec(
        "switch",
        address,
        deviceId,
        false,
        1,
        Map.of(),
        List.of(),
        mirrorPort,
        program,
        secure ? Optional.of(files) : Optional.empty(),
        allowPlaintext,
        Optional.ofNullable(role));
  }

  /** The fault as a command reports it. A refusal is for the user to mend, so it is bad input. */
  public RuntimeException failure(SwitchFault fault) {
    String message = address + ": " + fault.getMessage();
    return switch (fault.reason()) {
      case REFUSED -> new BadInputException(message);
      case DEPOSED -> new CommandFailure(message + "; to displace it, add --take-over");
      case INTERNAL -> fault;
      default -> new CommandFailure(message);
    };
  }
}
