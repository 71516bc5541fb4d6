package io.lutra.cli.operate;

import io.lutra.cli.CommandFailure;
import io.lutra.config.JobConfig;
import io.lutra.control.Order;
import io.lutra.local.ControlClient;
import io.lutra.messages.EventMessage;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that gives the running job one order, and waits for its answer. */
abstract class OrderCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ConfigOption configOption;

  @Option(
      names = "--wait",
      defaultValue = "15s",
      description = "How long to wait for the job's answer.")
  Duration patience;

  abstract Order order();

  void show(EventMessage answer, PrintWriter out) {
    out.println("Done.");
  }

  @Override
  public Integer call() throws IOException {
    JobConfig config = configOption.config();
    Order order = order();
    String fate =
        order instanceof Order.Status
            ? ""
            : order instanceof Order.Standing
                ? "; it will take the order when it is back"
                : "; it will still take the order if it is back within five minutes";
    EventMessage answer =
        new ControlClient(config.kafka())
            .send(order, patience)
            .orElseThrow(
                () -> new CommandFailure("the job '" + config.name() + "' did not answer" + fate));
    show(answer, spec.commandLine().getOut());
    return 0;
  }
}
