package io.lutra.cli.switches;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.Iterables;
import io.lutra.data.Manifest;
import io.lutra.fleet.SwitchSpec;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topics;
import io.lutra.local.SoftwareFleet;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.replay.CapturedTraffic;
import io.lutra.replay.Lane;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "switch", description = "Run a software switch with a P4Runtime server.")
final class SwitchCommand implements Callable<Integer> {
  private static final long WATCH_MILLIS = 50;

  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;

  @Parameters(
      paramLabel = "MODELS",
      arity = "0..1",
      description = "A model folder or a layout file, for its layout. With none, the default one.")
  private @Nullable Path models;

  @Option(
      names = "--captures",
      paramLabel = "DATA",
      description = "A manifest or a capture. It goes once through each version that becomes live.")
  private @Nullable Path captures;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description = "Publish mirrors, counters and labels for a job, and repeat the captures.")
  private @Nullable String kafka;

  @Option(
      names = "--name",
      defaultValue = "s1",
      description = "With --kafka, the job's name for it.")
  private String name;

  @Option(names = "--rate", defaultValue = "5000", description = "With --kafka, packets a second.")
  private double rate;

  @Option(names = "--duration", description = "Stop after this long. With none, run until stopped.")
  private @Nullable Duration duration;

  private interface Step {
    void run(boolean newVersion) throws IOException;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Layout layout = models == null ? Layouts.DEFAULT : ModelFolder.readLayout(models);
    SwitchSpec.checkName(name);
    require(rate > 0 && rate <= 1e9, "--rate must be above 0 and at most 1e9");
    List<Manifest.Capture> listed = captures == null ? List.of() : CapturedTraffic.list(captures);
    CapturedTraffic.Share traffic = CapturedTraffic.deal(listed, 1).get(0);
    try (SoftwareSwitch device = server.start(layout)) {
      if (kafka == null) {
        serveAlone(device, traffic);
      } else {
        serveJob(device, traffic, KafkaSettings.of(kafka));
      }
    }
    return 0;
  }

  private void serveAlone(SoftwareSwitch device, CapturedTraffic.Share traffic)
      throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    watch(
        device,
        newVersion -> {
          if (newVersion) {
            CaptureTrial.run(traffic.captures(), device.dataPlane()).forEach(out::println);
          }
        });
  }

  private void serveJob(SoftwareSwitch device, CapturedTraffic.Share traffic, KafkaSettings brokers)
      throws IOException, InterruptedException {
    Topics.ensure(brokers);
    try (var fleet = new SoftwareFleet(Map.of(name, device), brokers, (at, outcome, label) -> {})) {
      Lane lane = fleet.replayer().lanes().get(0);
      lane.setRate(rate);
      if (captures != null) {
        lane.play(Iterables.cycle(traffic.traffic()), CapturedTraffic.isManifest(captures));
      }
      watch(
          device,
          newVersion -> {
            fleet.publisher().check();
            fleet.replayer().finished();
          });
    }
  }

  private void watch(SoftwareSwitch device, Step step) throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    out.println("Listening on " + device.address() + " as device " + server.deviceId() + ".");
    long startNanos = System.nanoTime();
    long served = 0;
    while (duration == null || System.nanoTime() - startNanos < duration.toNanos()) {
      long version = device.version();
      boolean changed = version != served && version != 0;
      if (changed) {
        out.println("Version " + version + " is live.");
      }
      served = version;
      step.run(changed);
      Thread.sleep(WATCH_MILLIS);
    }
  }
}
