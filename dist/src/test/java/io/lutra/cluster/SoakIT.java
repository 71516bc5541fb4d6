package io.lutra.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.cluster.FlinkCluster.TaskManager;
import io.lutra.control.Order;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Retrains and rolls out without pause on one TaskManager, whose use of memory must level off. */
@Tag("soak")
class SoakIT {
  private static final int MINUTES = Integer.getInteger("soak.minutes", 20);
  private static final int SWITCHES = 64;
  private static final double USUAL_RATE = 60;
  private static final double MIB = 1 << 20;

  /** The heap is touched at start, so that resident size moves with native memory alone. */
  private static final Map<String, String> OPTIONS =
      Map.of("env.java.opts.all", "-XX:+AlwaysPreTouch");

  /** Sizes are in MiB, and the heap is its live objects. */
  private record Reading(
      int minute,
      double heap,
      double outsideHeap,
      double resident,
      double threads,
      double checkpoint,
      double retrains,
      double version) {
    static final String HEADER =
        "minute,heap,outsideHeap,resident,threads,checkpoint,retrains,version";

    String row() {
      return String.format(
          Locale.ROOT,
          "%d,%.0f,%.0f,%.0f,%.0f,%.1f,%.0f,%.0f",
          minute,
          heap,
          outsideHeap,
          resident,
          threads,
          checkpoint,
          retrains,
          version);
    }
  }

  @Test
  void memoryThreadsAndCheckpointsLevelOff(@TempDir Path folder) throws Exception {
    try (var site = new Site(folder, SWITCHES);
        var flink = new FlinkCluster(folder, 1, OPTIONS)) {
      site.settings.withObject("/flink").put("execution.checkpointing.interval", "30s");
      site.settings.remove("training");
      site.settings.withObject("/labels").remove("maxLabels");
      site.settings.withObject("/learning/sample").remove("rowsPerClass");
      site.settings.withObject("/learning").put("every", "3s").put("minGap", "3s");
      // Bursts then outrun the budget, so plans change too.
      site.settings
          .withArray("switches")
          .forEach(spec -> ((ObjectNode) spec).put("timeBudget", 0.0015));
      flink.submit(site.configFile());
      site.setAttacks(0.1, 0.1);
      site.setRate(USUAL_RATE);
      long first = site.awaitVersionAbove(0);
      byte[] models = site.storedCatalogue(first);

      List<Reading> readings = new ArrayList<>();
      List<String> report = new ArrayList<>(List.of(Reading.HEADER));
      long start = System.nanoTime();
      for (int minute = 1; minute <= MINUTES; minute++) {
        site.fleet.replayer().lanes().get(minute % SWITCHES).setRate(4 * USUAL_RATE);
        // The gate soon refuses every retrain, since none is better. This keeps rollouts going.
        deployIfIdle(site, models);
        Thread.sleep(Math.max(0, minute * 60_000L - (System.nanoTime() - start) / 1_000_000));
        site.setRate(USUAL_RATE);
        readings.add(read(minute, flink));
        report.add(readings.get(minute - 1).row());
        Files.write(Path.of("target/soak.csv"), report);
      }

      site.awaitDetections();
      Scrape end = flink.scrape();
      System.out.printf(
          "%s%n%d packets, %.0f plans%n",
          String.join("\n", report), site.fleet.replayer().sent(), end.events("plan"));
      assertThat(flink.restarts()).isZero();
      assertThat(end.events("retrain_failed")).isZero();
      assertThat(end.trainings()).isGreaterThan(MINUTES);
      assertThat(end.events("promoted")).isGreaterThan(MINUTES / 4.0);
      assertThat(readings).allMatch(reading -> reading.resident() < 3 * 1024, "fits the pod");
      SoftAssertions.assertSoftly(
          softly -> {
            softly.assertThat(growth(readings, Reading::heap)).as("heap").isLessThan(1.15);
            softly.assertThat(growth(readings, Reading::outsideHeap)).as("native").isLessThan(1.1);
            softly.assertThat(growth(readings, Reading::threads)).as("threads").isLessThan(1.05);
            softly.assertThat(growth(readings, Reading::checkpoint)).as("state").isLessThan(1.1);
          });
    }
  }

  private static void deployIfIdle(Site site, byte[] models) throws Exception {
    if (site.status().trial().isEmpty()) {
      site.order(new Order.Deploy(models));
    }
  }

  private static Reading read(int minute, FlinkCluster flink) throws Exception {
    TaskManager taskManager = flink.taskManagers().get(0);
    // A histogram collects first, and its last line is the total of what is left.
    String histogram = taskManager.jcmd("GC.class_histogram").strip();
    double heap = Double.parseDouble(histogram.substring(histogram.lastIndexOf(' '))) / MIB;
    String kibibytes =
        Child.run(Path.of("."), "ps", "-o", "rss=", "-p", taskManager.process().pid()).succeeded();
    double resident = Double.parseDouble(kibibytes) / 1024;
    Scrape scrape = flink.scrape();
    return new Reading(
        minute,
        heap,
        resident - taskManager.jvm("Memory_Heap_Committed") / MIB,
        resident,
        taskManager.jvm("Threads_Count"),
        scrape.sum("flink_jobmanager_job_lastCheckpointFullSize") / MIB,
        scrape.trainings(),
        scrape.sum(Scrape.LUTRA + "version"));
  }

  /** The median of the last quarter of the run, over that of the third. */
  private static double growth(List<Reading> readings, ToDoubleFunction<Reading> figure) {
    int size = readings.size();
    return median(readings.subList(size * 3 / 4, size), figure)
        / median(readings.subList(size / 2, size * 3 / 4), figure);
  }

  private static double median(List<Reading> readings, ToDoubleFunction<Reading> figure) {
    return readings.stream().mapToDouble(figure).sorted().toArray()[readings.size() / 2];
  }
}
