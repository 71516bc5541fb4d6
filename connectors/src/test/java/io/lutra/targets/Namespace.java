package io.lutra.targets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import io.lutra.bmv2.Bmv2Switch;
import io.lutra.testing.Programs;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A network namespace with no route out, holding three cables: a switch's port {@code sN} is joined
 * to {@code hN}, where a test sends and captures. The calling test is skipped without the right to
 * make one.
 */
public final class Namespace implements AutoCloseable {
  public static final List<String> SWITCH_ENDS = List.of("s0", "s1", "s2");
  public static final List<String> HOST_ENDS = List.of("h0", "h1", "h2");

  private final String name = "lutra-" + UUID.randomUUID().toString().substring(0, 8);

  public Namespace() throws IOException {
    try {
      run(List.of(Programs.find("ip"), "netns", "add", name));
    } catch (IOException e) {
      abort("cannot make a network namespace: " + e.getMessage());
    }
    try {
      ip("link set lo up");
      for (int i = 0; i < SWITCH_ENDS.size(); i++) {
        ip("link add " + SWITCH_ENDS.get(i) + " type veth peer name " + HOST_ENDS.get(i));
        for (String end : List.of(SWITCH_ENDS.get(i), HOST_ENDS.get(i))) {
          // With no IPv6 address, the kernel sends nothing of its own.
          ip("link set " + end + " mtu 9500 addrgenmode none");
          ip("link set " + end + " up");
        }
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** The words that run a command inside. */
  public List<String> launcher() {
    return List.of("ip", "netns", "exec", name);
  }

  /** An empty BMv2 on the switch ends. A {@link Relay} gives its socket a loopback address. */
  public Bmv2Switch startSwitch(Path socket, Path log) throws IOException {
    Programs.find(Bmv2Switch.PROGRAM);
    return Bmv2Switch.onInterfaces(
        launcher(), SWITCH_ENDS, UnixDomainSocketAddress.of(socket), log);
  }

  @Override
  public void close() throws IOException {
    run(List.of("ip", "netns", "delete", name));
  }

  private void ip(String words) throws IOException {
    run(Stream.concat(Stream.of("ip", "-netns", name), Stream.of(words.split(" "))).toList());
  }

  private static void run(List<String> command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", command) + ": " + output);
    }
  }
}
