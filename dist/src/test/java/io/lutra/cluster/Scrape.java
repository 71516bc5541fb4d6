package io.lutra.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What some processes' metrics endpoints say at one moment. */
record Scrape(List<String> lines) {
  static final String LUTRA = "flink_taskmanager_job_task_operator_lutra_";

  static Scrape of(List<Integer> ports) throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    for (int port : ports) {
      lines.addAll(Loopback.get(port, "/metrics").lines().toList());
    }
    return new Scrape(lines);
  }

  /**
   * The sum of a metric's series.
   *
   * @param labels that a series must have, as {@code key="value"}
   */
  double sum(String name, String... labels) {
    return lines.stream()
        .filter(line -> line.startsWith(name + "{"))
        .filter(line -> Arrays.stream(labels).allMatch(line::contains))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  double events(String type) {
    return sum(LUTRA + "type_events", "type=\"" + type + "\"");
  }

  /** Retrains that trained a model, whether or not the gate took it. */
  double trainings() {
    return events("gate_passed") + events("gate_refused");
  }
}
