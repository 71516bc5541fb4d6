package io.lutra.cli.operate;

import static io.lutra.input.BadInputException.require;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lutra.config.JobConfig;
import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Suggestions;
import io.lutra.kafka.Publisher;
import io.lutra.messages.PacketBatch;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.tap.InterfaceCapture;
import io.lutra.tap.Tap;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tap",
    description =
        "Capture a switch's mirror port, and publish the headers and the switch's counters to Kafka, until stopped.")
final class TapCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(TapCommand.class);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(3);
  private static final int REPORT_SECONDS = 10;

  @Mixin private ConfigOption configOption;

  @Option(
      names = "--switch",
      required = true,
      paramLabel = "NAME",
      description = "The switch that the packets are from.")
  private String switchName;

  @Option(
      names = {"-i", "--interface"},
      required = true,
      description = "The interface that its mirror port is wired to.")
  private String interfaceName;

  @Option(
      names = "--span",
      description = "The port carries plain, unsampled frames, and not Lutra's reports.")
  private boolean span;

  @Option(
      names = "--no-counters",
      description = "Do not read the switch's counters. It then need not be in the configuration.")
  private boolean noCounters;

  @Option(
      names = "--buffer-mb",
      defaultValue = "32",
      description = "Headers held while Kafka is behind. Past it they are shed.")
  private int bufferMegabytes;

  private boolean countersFailing;
  private long lossReported;

  @Override
  public Integer call() throws IOException {
    require(bufferMegabytes >= 1 && bufferMegabytes <= 1024, "--buffer-mb must be from 1 to 1024");
    JobConfig config = configOption.config();
    Optional<CounterReader> reader =
        noCounters
            ? Optional.empty()
            : Optional.of(new CounterReader(listed(config), READ_TIMEOUT));
    var closed = new CountDownLatch(1);
    var reporter = Executors.newSingleThreadScheduledExecutor();
    try (var capture = new InterfaceCapture(interfaceName);
        var publisher = new Publisher(config.kafka());
        var tap = new Tap(publisher, bufferMegabytes << 20)) {
      Tap.Port port =
          tap.port(switchName, span ? PacketBatch.Kind.FRAMES : PacketBatch.Kind.REPORTS);
      reader.ifPresent(
          counters -> tap.poll(switchName, Tap.COUNTER_INTERVAL, () -> read(counters)));
      var unused =
          reporter.scheduleAtFixedRate(
              () -> reportLoss(tap, capture, publisher), REPORT_SECONDS, REPORT_SECONDS, SECONDS);
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    capture.stop();
                    if (!Uninterruptibles.awaitUninterruptibly(closed, 15, SECONDS)) {
                      LOG.warn("Stopping before Kafka has taken the last packets");
                    }
                  }));
      LOG.info("Capturing {} on {}", switchName, interfaceName);
      capture.copyTo(port);
      LOG.info("Stopping: {}, and {} dropped by the kernel", tap.totals(), capture.kernelDrops());
    } finally {
      reporter.shutdownNow();
      reader.ifPresent(CounterReader::close);
      closed.countDown();
    }
    return 0;
  }

  private SwitchSpec listed(JobConfig config) {
    List<String> names = config.switches().stream().map(SwitchSpec::name).toList();
    return config.switches().stream()
        .filter(spec -> spec.name().equals(switchName))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "the configuration has no switch '"
                        + switchName
                        + "'; "
                        + Suggestions.forName(switchName, names)));
  }

  private Optional<SwitchCounters> read(CounterReader reader) {
    try {
      SwitchCounters counters = reader.read();
      countersFailing = false;
      return Optional.of(counters);
    } catch (SwitchFault fault) {
      if (!countersFailing) {
        LOG.warn(
            "Cannot read the counters of {}, and will keep trying: {}",
            switchName,
            fault.getMessage());
      }
      countersFailing = true;
      return Optional.empty();
    }
  }

  private void reportLoss(Tap tap, InterfaceCapture capture, Publisher publisher) {
    Tap.Totals totals = tap.totals();
    long kernelDrops = capture.kernelDrops();
    if (totals.shed() + kernelDrops > lossReported) {
      lossReported = totals.shed() + kernelDrops;
      LOG.warn("Losing packets: {}, and {} dropped by the kernel", totals, kernelDrops);
    }
    if (totals.accepted() == 0 && totals.ignored() > 0) {
      LOG.warn(
          "None of {} frames had a report. If {} is a SPAN port, add --span.",
          totals.ignored(),
          interfaceName);
    }
    try {
      publisher.check();
    } catch (IOException e) {
      LOG.warn("{}", e.getMessage());
    }
  }
}
