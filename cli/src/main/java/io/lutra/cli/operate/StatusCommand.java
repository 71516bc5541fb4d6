package io.lutra.cli.operate;

import static java.util.stream.Collectors.joining;

import io.lutra.control.JobView;
import io.lutra.control.Order;
import io.lutra.input.Json;
import io.lutra.messages.EventMessage;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show the running job's models, policy and switches.")
final class StatusCommand extends OrderCommand {
  private static final String SWITCH_ROW = "%-16s %-12s %7s %10s %7s  %s%n";

  @Option(names = "--json", description = "Print it all as JSON.")
  private boolean json;

  @Override
  Order order() {
    return new Order.Status();
  }

  @Override
  void show(EventMessage answer, PrintWriter out) {
    if (json) {
      out.println(Json.pretty(answer.details().path("status")));
      return;
    }
    JobView job = Json.convert(answer.details().path("status"), JobView.class);
    showModels(job, out);
    out.printf(
        "Sample    %s%s%n",
        list(job.learning().sampleRows(), String::valueOf),
        job.learning().training() ? " (retraining)" : "");
    out.printf(
        "Policy    %s%n",
        job.policy().actions().isEmpty()
            ? "forward everything"
            : list(job.policy().actions(), StatusCommand::word));
    if (!job.policy().allow().isEmpty()) {
      out.printf(
          "Allowed   %s%n",
          job.policy().allow().stream().map(Object::toString).collect(joining(", ")));
    }
    if (job.droppingStopped()) {
      out.println("Dropping is stopped, until `lutra resume-dropping`.");
    }
    if (job.accuracyFloorUnreachable()) {
      out.println("No plan reaches allocation.minAccuracy, so switches run their best models.");
    }
    out.printf("%n" + SWITCH_ROW, "switch", "state", "version", "packets/s", "budget", "model mix");
    job.switches().forEach(device -> showSwitch(device, out));
  }

  private static void showModels(JobView job, PrintWriter out) {
    out.printf(
        "Version   %s%s, in %s mode%n",
        job.version() == 0 ? "none" : job.version(),
        job.pinned() ? " (pinned)" : "",
        word(job.mode()));
    job.trial()
        .ifPresent(
            trial ->
                out.printf(
                    "On trial  version %d: %s, with %d labelled packets of evidence%n",
                    trial.version(),
                    (word(trial.phase()) + " " + trial.canary()).strip(),
                    job.evidenceRows()));
    out.printf(
        "Classes   %s%n", job.classes().isEmpty() ? "none" : String.join(", ", job.classes()));
    for (JobView.ModelView model : job.models()) {
      out.printf(
          Locale.ROOT,
          "Model     %s: balanced accuracy %.3f, false alarms %.2f%%, %d entries%s%n",
          model.name(),
          model.scores().balancedAccuracy(),
          100 * model.scores().falseAlarmRate(),
          model.tableEntries(),
          model.mayDrop() ? "" : "; may not drop");
    }
  }

  private static void showSwitch(JobView.SwitchView device, PrintWriter out) {
    out.printf(
        SWITCH_ROW,
        device.name(),
        device.state().map(StatusCommand::word).orElse("no word yet"),
        device.version(),
        device.silent()
            ? "silent"
            : device.packetsPerSecond().map(rate -> String.valueOf(Math.round(rate))).orElse("-"),
        percent(device.budgetUsed()),
        list(device.shares(), StatusCommand::percent));
    if (!device.detail().isEmpty()) {
      out.println("  " + device.detail());
    }
  }

  private static <V> String list(Map<String, V> values, Function<V, String> text) {
    return values.isEmpty()
        ? "none"
        : new TreeMap<>(values)
            .entrySet().stream()
                .map(e -> e.getKey() + " " + text.apply(e.getValue()))
                .collect(joining(", "));
  }

  private static String percent(double fraction) {
    return Math.round(100 * fraction) + "%";
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
