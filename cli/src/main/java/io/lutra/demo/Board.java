package io.lutra.demo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.messages.EventMessage;
import io.lutra.model.Layout;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The demo's live display: a log of what the job does, above a table of the switches. */
final class Board {
  private static final String ROW = "%-7s %9s  %-7s %-34s %-7s %s";

  private final PrintWriter out;
  private final boolean terminal;
  private final Layout layout;
  private final long startMillis = System.currentTimeMillis();
  private List<String> table = List.of();
  private long tableMillis;

  /**
   * @param terminal whether the table can be redrawn in place
   */
  Board(PrintWriter out, boolean terminal, Layout layout) {
    this.out = out;
    this.terminal = terminal;
    this.layout = layout;
  }

  void say(String text) {
    erase();
    out.println(
        String.format(
            Locale.ROOT, "%5.1fs  %s", (System.currentTimeMillis() - startMillis) / 1e3, text));
    if (terminal) {
      table.forEach(out::println);
    }
    out.flush();
  }

  void show(EventMessage event) {
    JsonNode details = event.details();
    String version = "version " + details.path("version").asLong();
    switch (event.type()) {
      case RETRAIN_STARTED -> say("retraining: " + event.reason());
      case RETRAIN_SKIPPED -> say("no retrain yet: " + event.reason());
      case RETRAIN_FAILED, STORE_FAILED -> say("failed: " + event.reason());
      case GATE_PASSED ->
          say(
              String.format(
                  Locale.ROOT,
                  "trained in %.1f s: %s",
                  details.path("seconds").asDouble(),
                  event.reason()));
      case GATE_REFUSED -> say("the gate keeps the live model: " + event.reason());
      case CANARY -> say(version + " swaps in on the canary " + details.path("switch").asText());
      case PROMOTED -> say(version + " swaps in on every switch: " + event.reason());
      case ROLLED_BACK -> say("rolled back as " + version + ": " + event.reason());
      case PLAN -> say("new plan for " + details.path("switch").asText() + ": " + event.reason());
      case PLAN_ALERT -> say(event.reason());
      default -> {}
    }
  }

  void refresh(Iterable<String> switchNames, Scoreboard scores) {
    long now = System.currentTimeMillis();
    tableMillis = tableMillis == 0 ? now : tableMillis;
    if (now - tableMillis < (terminal ? 1_000 : 3_000)) {
      return;
    }
    List<String> rows =
        new ArrayList<>(
            List.of(
                "",
                ROW.formatted(
                    "switch", "packets/s", "version", "model mix", "caught", "flagged a second")));
    for (String name : switchNames) {
      rows.add(row(name, scores.takeInterval(name), (now - tableMillis) / 1e3));
    }
    rows.add("");
    erase();
    table = rows;
    tableMillis = now;
    table.forEach(out::println);
    out.flush();
  }

  private String row(String name, Scoreboard.Interval seen, double seconds) {
    List<String> mix = new ArrayList<>();
    for (int id = 1; id <= layout.models().size(); id++) {
      if (seen.byModel[id] > 0) {
        mix.add(layout.names().get(id - 1) + " " + percent(seen.byModel[id], seen.packets));
      }
    }
    if (seen.byModel[0] > 0) {
      mix.add("none " + percent(seen.byModel[0], seen.packets));
    }
    String flagged =
        seen.flagged.entrySet().stream()
            .map(e -> e.getKey() + " " + Math.round(e.getValue() / seconds))
            .collect(joining(", "));
    return ROW.formatted(
        name,
        Math.round(seen.packets / seconds),
        seen.version == 0 ? "-" : seen.version,
        String.join(", ", mix),
        seen.attacks == 0 ? "-" : percent(seen.attacksCaught, seen.attacks),
        flagged);
  }

  private static String percent(long part, long whole) {
    return Math.round(100.0 * part / whole) + "%";
  }

  private void erase() {
    if (terminal && !table.isEmpty()) {
      out.print("\033[" + table.size() + "A\033[J");
    }
  }
}
