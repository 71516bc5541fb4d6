package io.lutra.cli.operate;

import io.lutra.cli.CommandFailure;
import io.lutra.config.JobConfig;
import io.lutra.control.Order;
import io.lutra.control.Overrides;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.job.control.ControlBacklog;
import io.lutra.job.wire.Message;
import io.lutra.local.ControlClient;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.sink.StopDropping;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "stop-dropping",
    description = "Make every switch forward all packets, even if Flink or Kafka is down.")
final class StopDroppingCommand implements Runnable {
  private static final int SWITCHES_AT_ONCE = 64;
  private static final Duration JOB_PATIENCE = Duration.ofSeconds(3);

  @Spec private CommandSpec spec;
  @Mixin private ConfigOption configOption;

  private final Collection<String> faults = new ConcurrentLinkedQueue<>();

  @Override
  public void run() {
    JobConfig config = configOption.config();
    PrintWriter out = spec.commandLine().getOut();
    // The switches come first, as that needs nothing else to be up.
    List<String> displaced = stop(config.switches(), config);
    try {
      var client = new ControlClient(config.kafka());
      boolean answered = client.send(new Order.Dropping(false), JOB_PATIENCE).isPresent();
      displaced.addAll(stop(addedByCommand(config), config));
      if (answered) {
        for (String name : displaced) {
          client.send(new Order.TakeOver(Optional.of(name)), JOB_PATIENCE);
        }
      }
      out.println(
          answered
              ? "The job will not drop until `lutra resume-dropping`."
              : "The job did not answer. It will read the order before it writes to any switch.");
    } catch (IOException e) {
      faults.add(
          e.getMessage()
              + ". The job has not been told, and switches added by command are unknown; run this again before the job restarts");
    }
    if (!faults.isEmpty()) {
      throw new CommandFailure(String.join("\n", faults));
    }
  }

  private static List<SwitchSpec> addedByCommand(JobConfig config) throws IOException {
    Overrides overrides = Overrides.NONE;
    for (Message.Control control : ControlBacklog.read(config.kafka())) {
      if (control.command().order() instanceof Order.Standing order) {
        overrides = overrides.with(order);
      }
    }
    return overrides.added().values().stream()
        .filter(added -> !config.switches().contains(added))
        .toList();
  }

  /** Returns the switches that were written to, from which the job is now displaced. */
  private List<String> stop(List<SwitchSpec> switches, JobConfig config) {
    ExecutorService threads = Executors.newFixedThreadPool(SWITCHES_AT_ONCE);
    try {
      var results =
          switches.stream()
              .map(one -> CompletableFuture.supplyAsync(() -> stop(one, config), threads))
              .toList();
      return new ArrayList<>(results.stream().flatMap(result -> result.join().stream()).toList());
    } finally {
      threads.shutdown();
    }
  }

  private Optional<String> stop(SwitchSpec one, JobConfig config) {
    try {
      boolean written = StopDropping.on(one, config.sink());
      spec.commandLine().getOut().println(one.name() + " drops nothing.");
      return Optional.of(one.name()).filter(name -> written);
    } catch (SwitchFault | BadInputException fault) {
      faults.add(one.name() + " may still drop: " + fault.getMessage());
      return Optional.empty();
    }
  }
}
