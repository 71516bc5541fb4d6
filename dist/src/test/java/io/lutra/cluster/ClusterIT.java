package io.lutra.cluster;

import static io.lutra.cluster.Patience.await;
import static io.lutra.cluster.Scrape.LUTRA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.cluster.FlinkCluster.TaskManager;
import io.lutra.control.JobView;
import io.lutra.control.Order.Retrain;
import io.lutra.input.Json;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The life of one deployment, in order, on a JobManager and two TaskManagers. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
  private static final double RATE = 500;

  @TempDir static Path folder;
  private static Site site;
  private static FlinkCluster flink;

  @BeforeAll
  static void deploy() throws Exception {
    site = new Site(folder, 2);
    // A host name needs gRPC's resolver, which a jar with unmerged service files lacks.
    String address = site.fleet.switches().get("s1").address();
    site.readdress(Map.of("s1", address.replace(Loopback.HOST, "localhost")));
    flink = new FlinkCluster(folder, 2, FlinkCluster.SHORT_LIVED);
    flink.submit(site.configFile(), "--parallelism", 2);
    site.setRate(RATE);
  }

  @AfterAll
  static void stop() {
    if (flink != null) {
      flink.close();
    }
    site.close();
  }

  @Test
  @Order(1)
  void trainsAModelThatSwitchesThenDetectWith() throws Exception {
    site.awaitVersionAbove(0);
    site.awaitDetections();
    try (var alerts = new TopicReader(site.kafka, Topic.ALERTS)) {
      await("an alert").until(() -> !alerts.poll(Duration.ofSeconds(1)).isEmpty());
    }
    for (TaskManager taskManager : flink.taskManagers()) {
      assertThat(taskManager.scrape().sum(LUTRA + "packets")).as("its share").isPositive();
    }
  }

  @Test
  @Order(2)
  void refusesPoisonRecordsWithoutRestarting() throws Exception {
    List<Topic> inputs =
        List.of(Topic.PACKETS, Topic.TELEMETRY, Topic.LABELS, Topic.STATUS, Topic.CONTROL);
    byte[] noise = new byte[300];
    new Random(18).nextBytes(noise);
    for (Topic topic : inputs) {
      byte[] good;
      try (var reader = new TopicReader(site.kafka, topic)) {
        good = reader.readBacklog().get(0).value();
      }
      for (byte[] poison :
          Arrays.asList(null, new byte[0], Arrays.copyOf(good, good.length / 2), noise)) {
        site.fleet.publisher().send(topic, "poison", poison);
      }
    }
    for (Topic topic : inputs) {
      String label = "topic=\"" + topic.suffix() + "\"";
      await("4 refusals with " + label)
          .until(() -> flink.scrape().sum(LUTRA + "topic_reason_refused", label), n -> n == 4);
    }

    String logs =
        flink.taskManagers().get(0).process().log() + flink.taskManagers().get(1).process().log();
    for (Topic topic : inputs) {
      try (var reader = new TopicReader(site.kafka, topic)) {
        assertThat(reader.readBacklog())
            .filteredOn(record -> Arrays.equals(record.key(), "poison".getBytes(UTF_8)))
            .map(r -> "%s partition %d offset %d ".formatted(r.topic(), r.partition(), r.offset()))
            .hasSize(4)
            .allMatch(logs::contains, "is in a log");
      }
    }
    double read = flink.scrape().sum(LUTRA + "packets");
    await("more packets").until(() -> flink.scrape().sum(LUTRA + "packets") > read);
    assertThat(flink.restarts()).isZero();
  }

  @Test
  @Order(3)
  void prometheusHasDataForEveryPanelAndRule() throws Exception {
    Path config = Archive.get().root().resolve("config");
    List<String> queries = new ArrayList<>();
    for (Path dashboard : Archive.list(config.resolve("grafana/dashboards"))) {
      for (JsonNode panel : Json.read(dashboard, JsonNode.class).path("panels")) {
        assertThat(panel.findValuesAsText("expr")).isNotEmpty();
        queries.addAll(panel.findValuesAsText("expr"));
      }
    }
    assertThat(queries).hasSizeGreaterThan(40);
    Pattern.compile("flink_\\w+(\\{[^}]*})?")
        .matcher(Files.readString(config.resolve("prometheus/alerts.yml")))
        .results()
        .map(MatchResult::group)
        .forEach(queries::add);

    try (var prometheus = new Prometheus(folder, flink.metricsPorts())) {
      await("data for every query")
          .untilAsserted(
              () -> {
                site.fleet.publisher().send(Topic.LABELS, null, new byte[0]);
                List<String> empty = new ArrayList<>();
                for (String query : queries) {
                  if (prometheus.values(asGrafanaSends(query)).isEmpty()) {
                    empty.add(query);
                  }
                }
                assertThat(empty).isEmpty();
                assertThat(prometheus.api("rules").findValuesAsText("health")).containsOnly("ok");
              });
      assertThat(prometheus.values("ALERTS{alertstate='firing',severity='critical'}")).isEmpty();
    }
  }

  private static String asGrafanaSends(String query) {
    return query
        .replace("$job", "lutra")
        .replace("$switch", ".*")
        .replace("$__rate_interval", "20s");
  }

  @Test
  @Order(4)
  void restoresASavepointAtAnotherParallelism() throws Exception {
    site.setRate(0);
    awaitNothingInFlight();
    JobView before = site.status();
    String savepoint = flink.stopWithSavepoint();
    flink.submit(site.configFile(), "--parallelism", 3, "--fromSavepoint", savepoint);

    assertThat(flink.job("").findValuesAsText("parallelism")).contains("3").doesNotContain("2");
    assertThat(site.status().learning().sampleRows())
        .isNotEmpty()
        .isEqualTo(before.learning().sampleRows());
    assertThat(flink.scrape().sum(LUTRA + "packets")).as("packets read again").isZero();

    site.setAttacks(0.1, 0.2);
    site.setRate(RATE);
    site.awaitVersionAbove(before.version());
    site.awaitDetections();
    assertThat(flink.restarts()).isZero();
  }

  private static void awaitNothingInFlight() {
    await("the join to empty")
        .during(Duration.ofSeconds(2))
        .until(
            () -> flink.scrape(),
            scrape ->
                scrape.sum(LUTRA + "join_waiting_packets") == 0
                    && scrape.sum(
                            "flink_taskmanager_job_task_operator_pendingRecords", "Source: packets")
                        == 0);
  }

  @Test
  @Order(5)
  void trainsInEachOfThreeResubmissionsToOneTaskManager() throws Exception {
    TaskManager host = flink.controllersHost();
    flink.cancel();
    flink.taskManagers().stream().filter(other -> !other.equals(host)).forEach(flink::kill);
    await("the other to be missed")
        .until(() -> flink.rest("/overview").path("taskmanagers").asInt() == 1);
    site.settings.withObject("/input").put("lookBack", "5s");

    List<Double> idleThreads = new ArrayList<>();
    for (int run = 0; run < 3; run++) {
      flink.submit(site.configFile());
      await("a training")
          .until(
              () -> {
                site.order(new Retrain());
                return host.scrape().trainings() > 0;
              });
      assertThat(host.scrape().events("retrain_failed")).isZero();
      flink.cancel();
      await("the job's threads to end")
          .untilAsserted(
              () ->
                  assertThat(host.jcmd("Thread.print").lines())
                      .filteredOn(line -> line.matches("\"(lutra|grpc|kafka|Source).*"))
                      .isEmpty());
      idleThreads.add(host.jvm("Threads_Count"));
    }
    System.out.println("Threads after each run: " + idleThreads);
    // Flink's own pools add a thread now and then, up to their limits.
    assertThat(idleThreads.get(2)).isLessThanOrEqualTo(idleThreads.get(0) + 10);
    assertThat(site.verdicts.lapses()).isEmpty();
  }
}
