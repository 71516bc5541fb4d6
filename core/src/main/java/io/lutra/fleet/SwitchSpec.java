package io.lutra.fleet;

import static io.lutra.input.BadInputException.require;

import com.google.common.net.HostAndPort;
import io.lutra.input.BadInputException;
import io.lutra.input.Doc;
import io.lutra.input.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A switch as the operator describes it. It names secrets by file, so it is safe to log and store.
 */
public record SwitchSpec(
    @Doc("The name in messages, events and metrics.") String name,
    @Doc("The P4Runtime server, as `host:port`.") String address,
    @Doc(value = "The P4Runtime device id.", orElse = "1") long deviceId,
    @Doc(
            value = "Runs its best model on every packet at no cost, as Tofino does.",
            orElse = "false")
        boolean lineRate,
    @Doc(value = "Seconds in each second that the switch may spend on packets.", orElse = "1.0")
        double timeBudget,
    @Doc("Seconds a packet, by model and for `uninspected`, from `lutra calibrate`.")
        Map<String, Double> costs,
    @Doc("Its gNMIc `source` or goflow2 `sampler_address`, if that is not its name.")
        List<String> aliases,
    @Doc("The port that mirrored packets leave by. With none, Lutra sets up no mirror session.")
        Optional<Integer> mirrorPort,
    @Doc("The program to load if the switch has none.") Optional<Program> program,
    @Doc("Turns on TLS.") Optional<Tls> tls,
    @Doc(value = "Allows plaintext gRPC to an address that is not loopback.", orElse = "false")
        boolean allowPlaintext,
    @Doc("The P4Runtime role to bid for, on a server that has roles.") Optional<String> role) {

  /** The key in {@link #costs} for a packet that no model sees. */
  public static final String UNINSPECTED = "uninspected";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,62}");

  public record Program(
      @Doc("The compiler's P4Info, as text.") String p4info,
      @Doc("The target's binary, such as BMv2's JSON.") String deviceConfig,
      @Doc(value = "Loads it over a different program, which wipes the switch.", orElse = "false")
          boolean replace) {}

  public record Tls(
      @Doc("PEM file of the authority to trust, in place of the JVM's.") Optional<String> ca,
      @Doc("PEM file of the client certificate, for mutual TLS.") Optional<String> certificate,
      @Doc("PKCS #8 PEM file of that certificate's key.") Optional<String> key,
      @Doc("The name in the server's certificate, if not its host.") Optional<String> serverName) {
    public Tls {
      require(certificate.isPresent() == key.isPresent(), "certificate and key go together");
    }
  }

  public SwitchSpec {
    checkName(name);
    require(hasPort(address), "address '%s' must be host:port", address);
    require(deviceId >= 0, "deviceId must not be negative");
    require(timeBudget > 0 && timeBudget <= 1, "timeBudget must be above 0 and at most 1");
    costs.forEach(
        (model, seconds) ->
            require(
                seconds != null && seconds >= 0 && seconds <= 1,
                "costs.%s must be from 0 to 1 s",
                model));
    costs = Map.copyOf(costs);
    aliases = List.copyOf(aliases);
  }

  /** A switch with every other setting at its default. */
  public static SwitchSpec of(String name, String address, long deviceId) {
    return Json.read(
        Json.bytes(Map.of("name", name, "address", address, "deviceId", deviceId)),
        SwitchSpec.class);
  }

  public static String checkName(String name) {
    require(
        NAME.matcher(name).matches(),
        "switch name '%s' must be up to 63 letters, digits, dots, dashes and underscores",
        name);
    return name;
  }

  /** gNMIc names a switch by {@code host:port}, and an alias may give the host alone. */
  public static String withoutPort(String source) {
    int colon = source.lastIndexOf(':');
    return colon < 0 || (source.indexOf(':') != colon && !source.startsWith("["))
        ? source
        : source.substring(0, colon);
  }

  private static boolean hasPort(String address) {
    try {
      HostAndPort parts = HostAndPort.fromString(address);
      return parts.hasPort() && !parts.getHost().isEmpty();
    } catch (IllegalArgumentException e) {
      throw new BadInputException("address '" + address + "' must be host:port", e);
    }
  }
}
