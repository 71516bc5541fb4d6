package io.lutra.cli.programs;

import static io.lutra.input.BadInputException.require;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import io.lutra.capture.CaptureReader;
import io.lutra.cli.CommandFailure;
import io.lutra.cli.switches.SwitchOptions;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.model.Catalogue;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.client.Channels;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.sink.SinkSettings;
import io.lutra.targets.Bmv2Flood;
import io.lutra.targets.BorrowedSwitch;
import io.lutra.targets.Calibration;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "calibrate",
    description = {
      "Measure a running switch's time for a packet, by model, and print it as its costs.",
      "The switch drops nothing meanwhile, and then goes back to what it was serving."
    })
final class CalibrateCommand implements Callable<Integer> {
  private static final int MOST_FRAMES = 100_000;

  /** Models that seem no slower than this were paced by the traffic, and not by the switch. */
  private static final double LEAST_SLOWDOWN = 1.05;

  @Spec private CommandSpec spec;
  @Mixin private SwitchOptions target;

  @Parameters(paramLabel = "MODELS", description = "The folder that train wrote.")
  private Path models;

  @Option(
      names = "--pid",
      description =
          "The switch's process on this machine, to measure its CPU time. With none, real time is"
              + " measured, so offer the switch more traffic than it can take.")
  private @Nullable Long pid;

  @Option(
      names = "--bmv2-packets",
      paramLabel = "HOST:PORT",
      description = "Send the traffic too, to BMv2's --dp-grpc-server-addr on loopback.")
  private @Nullable String bmv2Packets;

  @Option(
      names = "--traffic",
      paramLabel = "CAPTURE",
      description = "The frames to send there, in place of made-up ones.")
  private @Nullable Path traffic;

  @Option(names = "--duration", defaultValue = "5s", description = "How long each model runs.")
  private Duration duration;

  @Option(names = "--take-over", description = "Displace a live job or another controller.")
  private boolean takeOver;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  public Integer call() throws InterruptedException {
    require(duration.toMillis() >= 500, "--duration must be at least 500ms");
    require(traffic == null || bmv2Packets != null, "--traffic needs --bmv2-packets");
    SwitchSpec device = target.spec(Optional.empty(), Optional.empty());
    if (bmv2Packets != null) {
      // Checks the form of the address.
      String address = SwitchSpec.of("packets", bmv2Packets, 0).address();
      require(
          Channels.isLoopback(HostAndPort.fromString(address).getHost()),
          "--bmv2-packets has no TLS, so it must be a loopback address");
    }
    Map<String, Double> costs;
    try {
      costs = measure(device, ModelFolder.read(models), frames(), clock());
    } catch (SwitchFault fault) {
      throw target.failure(fault);
    } catch (CompletionException e) {
      throw new CommandFailure(String.valueOf(Throwables.getRootCause(e).getMessage()), e);
    }
    double uninspected = costs.getOrDefault(SwitchSpec.UNINSPECTED, 0.0);
    if (pid == null
        && bmv2Packets == null
        && Collections.max(costs.values()) < LEAST_SLOWDOWN * uninspected) {
      throw new CommandFailure(
          "no model slowed the switch down: offer it more traffic than it can take, or give --pid;"
              + " a switch that runs at line rate needs lineRate and no costs");
    }
    print(Maps.transformValues(costs, seconds -> new BigDecimal(seconds, new MathContext(3))));
    return 0;
  }

  private Map<String, Double> measure(
      SwitchSpec device, Catalogue catalogue, List<byte[]> frames, LongSupplier clock)
      throws InterruptedException {
    SinkSettings settings = SinkSettings.DEFAULT;
    try (var borrowed = new BorrowedSwitch(device, settings.limits(), catalogue, takeOver);
        var counters = new CounterReader(device, settings.timeout());
        var flood =
            bmv2Packets == null ? null : new Bmv2Flood(bmv2Packets, device.deviceId(), frames)) {
      // An interrupted command also gives the switch back.
      Runtime.getRuntime().addShutdownHook(new Thread(borrowed::close));
      spec.commandLine().getErr().println("Measuring " + String.join(", ", borrowed.models()));
      LongSupplier packets =
          () -> {
            Optional.ofNullable(flood).ifPresent(Bmv2Flood::requireRunning);
            return counters.read().packets();
          };
      return new Calibration(borrowed::serve, packets, clock).costs(borrowed.models(), duration);
    }
  }

  private LongSupplier clock() {
    if (pid == null) {
      return System::nanoTime;
    }
    ProcessHandle process =
        ProcessHandle.of(pid).orElseThrow(() -> new BadInputException("--pid: no process " + pid));
    return () ->
        process
            .info()
            .totalCpuDuration()
            .orElseThrow(() -> new CommandFailure("cannot read the CPU time of process " + pid))
            .toNanos();
  }

  private List<byte[]> frames() {
    if (traffic == null) {
      return Bmv2Flood.madeUpFrames();
    }
    var frames = new ArrayList<byte[]>();
    try (var reader = CaptureReader.open(traffic)) {
      while (frames.size() < MOST_FRAMES && reader.next()) {
        frames.add(reader.frame().copy());
      }
    }
    require(!frames.isEmpty(), "%s: holds no frames", traffic);
    return frames;
  }

  private void print(Map<String, BigDecimal> costs) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(Map.of("costs", costs)));
    } else {
      out.println("costs:");
      costs.forEach((name, seconds) -> out.println("  " + name + ": " + seconds.toPlainString()));
    }
  }
}
