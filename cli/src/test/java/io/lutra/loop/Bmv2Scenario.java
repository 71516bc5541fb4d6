package io.lutra.loop;

import static io.lutra.loop.Wire.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.bmv2.Bmv2Switch;
import io.lutra.cli.Cli;
import io.lutra.cli.Lutra;
import io.lutra.config.Setup;
import io.lutra.control.Event;
import io.lutra.demo.QuickConfig;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Yaml;
import io.lutra.kafka.Topic;
import io.lutra.labels.Label;
import io.lutra.local.LocalBroker;
import io.lutra.local.LocalJob;
import io.lutra.messages.EventMessage;
import io.lutra.messages.LabelMessage;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import io.lutra.packet.Prefix;
import io.lutra.rates.Origin;
import io.lutra.rates.SwitchRate;
import io.lutra.replay.MadeUpTraffic;
import io.lutra.targets.Bmv2;
import io.lutra.targets.Namespace;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.pcap4j.core.PcapHandle;

/** The body of {@link Bmv2LoopTest}, as a program that runs inside the namespace. */
public final class Bmv2Scenario {
  private static final Prefix SPOOFED = Prefix.parse("198.18.0.0/15");
  private static final int BENIGN = 0;
  private static final int FLOOD = 1;
  private static final int BURST = 1_000;

  private final MadeUpTraffic traffic = new MadeUpTraffic(1);
  private final PcapHandle sender = open(Namespace.HOST_ENDS.get(0));
  private final PcapHandle receiver = open(Namespace.HOST_ENDS.get(1));

  private Bmv2Scenario() throws Exception {}

  static List<String> java(Class<?> main, String... arguments) {
    String java = ProcessHandle.current().info().command().orElseThrow();
    return Stream.concat(
            Stream.of(java, "-cp", System.getProperty("java.class.path"), main.getName()),
            Stream.of(arguments))
        .toList();
  }

  public static void main(String[] arguments) {
    int status = 1;
    try {
      new Bmv2Scenario()
          .run(Path.of(arguments[0]), new SwitchSpec.Program(arguments[1], arguments[2], false));
      status = 0;
    } catch (Exception | AssertionError e) {
      e.printStackTrace(System.out);
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(status);
    }
  }

  private void run(Path folder, SwitchSpec.Program program) throws Exception {
    var bmv2 =
        Bmv2Switch.onInterfaces(
            List.of(),
            Namespace.SWITCH_ENDS,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 9559),
            folder.resolve("bmv2.log"));
    var broker = LocalBroker.start(folder.resolve("kafka"));
    var settings =
        QuickConfig.of(
            broker.address(),
            folder.resolve("models"),
            List.of(Bmv2.spec(bmv2.address(), program)));
    Path config =
        Files.write(folder.resolve("lutra.yaml"), Yaml.MAPPER.writeValueAsBytes(settings));
    Setup setup = Setup.read(config);
    LocalJob.start(setup);
    new ProcessBuilder(
            java(
                Lutra.class,
                "tap",
                "--config",
                config.toString(),
                "--switch",
                "bmv2",
                "--interface",
                Namespace.HOST_ENDS.get(2)))
        .inheritIO()
        .start();
    var wire = new Wire(setup.config().kafka());
    long now = System.currentTimeMillis();
    wire.send(
        Topic.LABELS,
        0,
        LabelMessage.bytes(
            List.of(
                Label.ofSource("normal", "bmv2", Prefix.ANY, now, now + 600_000),
                Label.ofSource("dos", "bmv2", SPOOFED, now, now + 600_000))));
    traffic.setAttacks(0, 0.3);

    eventually()
        .until(
            () -> {
              passed();
              return wire.read(Topic.EVENTS, EventMessage.class).stream()
                  .anyMatch(
                      event ->
                          event.type() == Event.Type.SWITCH
                              && event.details().path("version").asLong() > 0
                              && !event.details().path("shares").isEmpty());
            });
    assertThat(wire.read(Topic.RATES, SwitchRate.class))
        .anyMatch(rate -> rate.origin() == Origin.COUNTERS && rate.packets() > 0);
    eventually()
        .untilAsserted(
            () -> assertThat(passed()).as("with a model, and dropping off").containsExactly(1, 1));

    assertThat(Cli.run("policy", "dos", "drop", "--config", config, "--wait", "1m").status())
        .isZero();
    double[] dropping =
        eventually().until(this::passed, shares -> shares[BENIGN] > 0.98 && shares[FLOOD] < 0.05);
    System.out.printf(
        "With dropping on, %.3f of benign and %.3f of flood packets passed.%n",
        dropping[BENIGN], dropping[FLOOD]);
  }

  /** Sends a burst through the switch, and returns the shares of each kind that came out. */
  private double[] passed() throws Exception {
    long[] sent = new long[2];
    long[] received = new long[2];
    for (int i = 0; i < BURST && traffic.next(); i++) {
      byte[] frame = traffic.frame().copy();
      sender.sendPacket(frame);
      sent[kind(frame)]++;
      Thread.sleep(1);
      drain(received);
    }
    // The switch is done when nothing has come for half a second.
    for (long quietSince = System.nanoTime(); System.nanoTime() - quietSince < 500_000_000; ) {
      Thread.sleep(5);
      quietSince = drain(received) ? System.nanoTime() : quietSince;
    }
    return new double[] {
      received[BENIGN] / (double) sent[BENIGN], received[FLOOD] / (double) sent[FLOOD]
    };
  }

  /** Counts the frames that have come out, and says whether there were any. */
  private boolean drain(long[] received) throws Exception {
    boolean any = false;
    for (byte[] frame = receiver.getNextRawPacket();
        frame != null;
        frame = receiver.getNextRawPacket()) {
      received[kind(frame)]++;
      any = true;
    }
    return any;
  }

  private static int kind(byte[] frame) {
    var headers = new Headers();
    HeaderParser.parse(frame, 0, frame.length, headers);
    return SPOOFED.contains(headers.sourceHigh, headers.sourceLow) ? FLOOD : BENIGN;
  }

  private static PcapHandle open(String cable) throws Exception {
    PcapHandle handle =
        new PcapHandle.Builder(cable).snaplen(128).timeoutMillis(10).bufferSize(8 << 20).build();
    handle.setBlockingMode(PcapHandle.BlockingMode.NONBLOCKING);
    return handle;
  }
}
