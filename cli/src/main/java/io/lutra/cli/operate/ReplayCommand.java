package io.lutra.cli.operate;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.Iterables;
import io.lutra.config.JobConfig;
import io.lutra.data.Manifest;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topics;
import io.lutra.local.SoftwareFleet;
import io.lutra.replay.CapturedTraffic;
import io.lutra.replay.KafkaOutlet;
import io.lutra.replay.Lane;
import io.lutra.replay.Replayer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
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

@Command(
    name = "replay",
    description =
        "Replay captures and their labels into a job's Kafka topics. Nothing is sent on a network port.")
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ConfigOption configOption;

  @Parameters(
      paramLabel = "DATA",
      description = "A capture manifest (.csv), or one capture, which has no labels.")
  private Path data;

  @Option(
      names = "--switch",
      paramLabel = "NAME",
      description = "The switches to deal the captures among. With none, all in the file.")
  private List<String> switchNames = new ArrayList<>();

  @Option(
      names = "--rate",
      defaultValue = "5000",
      description = "Packets a second for each switch.")
  private double rate;

  @Option(
      names = "--repeat-for",
      paramLabel = "DURATION",
      description = "Replay again and again for this long.")
  private @Nullable Duration repeatFor;

  @Option(names = "--no-labels", description = "Send the packets alone.")
  private boolean noLabels;

  @Option(
      names = "--software-switches",
      description =
          "Start software switches at the file's loopback addresses, and pass the packets through them.")
  private boolean softwareSwitches;

  @Option(names = "--json", description = "Print the summary as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    JobConfig config = configOption.config();
    List<String> names =
        switchNames.isEmpty()
            ? config.switches().stream().map(SwitchSpec::name).toList()
            : switchNames;
    require(!names.isEmpty(), "the configuration has no switches; name one with --switch");
    require(rate > 0 && rate <= 1e9, "--rate must be above 0 and at most 1e9");
    boolean manifest = CapturedTraffic.isManifest(data);
    List<Manifest.Capture> captures = CapturedTraffic.list(data);
    List<CapturedTraffic.Share> shares = CapturedTraffic.deal(captures, names.size());
    Topics.ensure(config.kafka());

    long sent;
    if (softwareSwitches) {
      List<SwitchSpec> specs =
          config.switches().stream().filter(listed -> names.contains(listed.name())).toList();
      require(
          specs.size() == names.size(),
          "--software-switches needs each --switch to be in the configuration");
      var switches = SoftwareFleet.startSwitches(configOption.setup().layout(), specs);
      try (var fleet = new SoftwareFleet(switches, config.kafka(), (name, outcome, label) -> {})) {
        awaitJob(fleet);
        sent = play(fleet.replayer(), fleet.publisher(), shares, manifest && !noLabels);
      }
    } else {
      try (var publisher = new Publisher(config.kafka());
          var replayer =
              new Replayer(
                  names.stream()
                      .map(name -> new Lane(new KafkaOutlet(name, publisher), publisher))
                      .toList())) {
        sent = play(replayer, publisher, shares, manifest && !noLabels);
      }
    }
    spec.commandLine()
        .getOut()
        .println(
            json ? Json.pretty(Map.of("packetsReplayed", sent)) : "Replayed " + sent + " packets.");
    return 0;
  }

  /**
   * A switch mirrors nothing until the job has set it up, so packets sent before then are wasted.
   */
  private void awaitJob(SoftwareFleet fleet) throws InterruptedException {
    spec.commandLine()
        .getErr()
        .println(
            "Waiting for the job to set up each switch's mirror, for which it needs a mirrorPort.");
    while (!fleet.switches().values().stream()
        .allMatch(device -> device.dataPlane().mirrorSession().isPresent())) {
      Thread.sleep(100);
    }
  }

  private long play(
      Replayer replayer, Publisher publisher, List<CapturedTraffic.Share> shares, boolean labelled)
      throws IOException, InterruptedException {
    for (int i = 0; i < shares.size(); i++) {
      Lane lane = replayer.lanes().get(i);
      lane.setRate(rate);
      lane.play(
          repeatFor == null ? shares.get(i).traffic() : Iterables.cycle(shares.get(i).traffic()),
          labelled);
    }
    long start = System.nanoTime();
    while (!replayer.finished()
        && (repeatFor == null || System.nanoTime() - start < repeatFor.toNanos())) {
      Thread.sleep(20);
      publisher.check();
    }
    replayer.lanes().forEach(lane -> lane.play(List.of(), false));
    publisher.flush();
    return replayer.sent();
  }
}
