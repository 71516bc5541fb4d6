package io.lutra.bmv2;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A {@code simple_switch_grpc} process of our own. It starts with no program. */
public final class Bmv2Switch implements AutoCloseable {
  public static final String PROGRAM = "simple_switch_grpc";
  public static final long DEVICE_ID = 1;

  private static final Duration START_LIMIT = Duration.ofSeconds(60);

  private final List<String> command = new ArrayList<>();
  private final SocketAddress p4runtime;
  private final String packetAddress;
  private final Path log;
  private Process process;

  private Bmv2Switch(
      List<String> launcher, List<String> ports, SocketAddress p4runtime, String packets, Path log)
      throws IOException {
    this.p4runtime = p4runtime;
    this.packetAddress = packets;
    this.log = log;
    command.addAll(launcher);
    command.addAll(List.of(PROGRAM, "--no-p4", "--device-id", Long.toString(DEVICE_ID)));
    command.addAll(List.of("--log-console", "--log-level", "warn"));
    for (int port = 0; port < ports.size(); port++) {
      command.addAll(List.of("--interface", port + "@" + ports.get(port)));
    }
    command.addAll(List.of("--", "--grpc-server-addr", address()));
    if (!packets.isEmpty()) {
      command.addAll(List.of("--dp-grpc-server-addr", packets));
    }
    process = launch();
  }

  /** A switch with no interfaces: its packets come and go by gRPC, at {@link #packetAddress}. */
  public static Bmv2Switch onLoopback(Path log) throws IOException {
    InetSocketAddress p4runtime;
    InetSocketAddress packets;
    try (var first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      p4runtime = (InetSocketAddress) first.getLocalSocketAddress();
      packets = (InetSocketAddress) second.getLocalSocketAddress();
    }
    return new Bmv2Switch(List.of(), List.of(), p4runtime, text(packets), log);
  }

  /**
   * A switch whose ports, from 0, are these interfaces.
   *
   * @param launcher words before the command, such as {@code ip netns exec NAME}
   * @param p4runtime a loopback address, or a Unix socket, which also reaches into a namespace
   */
  public static Bmv2Switch onInterfaces(
      List<String> launcher, List<String> interfaces, SocketAddress p4runtime, Path log)
      throws IOException {
    return new Bmv2Switch(launcher, interfaces, p4runtime, "", log);
  }

  /** The P4Runtime server. */
  public String address() {
    return text(p4runtime);
  }

  /** BMv2's own packet service, or empty if the switch has interfaces. */
  public String packetAddress() {
    return packetAddress;
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  /** Ends the process and starts an empty one at the same addresses. */
  public void restart() throws IOException {
    close();
    process = launch();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private Process launch() throws IOException {
    Process started =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (true) {
      try {
        SocketChannel.open(p4runtime).close();
        return started;
      } catch (IOException notYet) {
        if (!started.isAlive() || Instant.now().isAfter(deadline)) {
          started.destroyForcibly();
          throw new IOException(PROGRAM + " did not start:\n" + Files.readString(log), notYet);
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
      }
    }
  }

  private static String text(SocketAddress address) {
    return address instanceof InetSocketAddress inet
        ? inet.getAddress().getHostAddress() + ":" + inet.getPort()
        : "unix:" + ((UnixDomainSocketAddress) address).getPath();
  }
}
