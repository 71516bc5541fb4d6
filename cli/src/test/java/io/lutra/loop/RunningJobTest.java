package io.lutra.loop;

import static io.lutra.loop.Wire.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.cli.Cli;
import io.lutra.control.Alert;
import io.lutra.control.Event;
import io.lutra.control.JobView;
import io.lutra.demo.QuickConfig;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchStatus;
import io.lutra.input.Json;
import io.lutra.kafka.Topic;
import io.lutra.local.LocalStack;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.DeadLetter;
import io.lutra.messages.DeadLetter.Reason;
import io.lutra.messages.EventMessage;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.pipeline.RandomModels;
import io.lutra.rates.Origin;
import io.lutra.rates.SwitchRate;
import io.lutra.replay.MadeUpTraffic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobStatus;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One job on a real broker and Flink, which has learned made-up traffic on two software switches.
 */
class RunningJobTest {
  private static final AtomicLong DROPPED = new AtomicLong();
  private static final Set<String> SWITCH_VERSIONS = ConcurrentHashMap.newKeySet();
  private static LocalStack stack;
  private static Wire wire;

  @BeforeAll
  static void start() throws Exception {
    stack =
        new LocalStack(
            Layouts.DEFAULT,
            3,
            (broker, store, specs) -> {
              ObjectNode settings = QuickConfig.of(broker, store, specs);
              // Some source instances have no partition, and most partitions stay silent.
              settings.withObject("/kafka").put("packetPartitions", 3);
              settings.withObject("/flink").put("parallelism.default", 4);
              settings.withObject("/input").put("maxRecordBytes", 1 << 19);
              settings
                  .withObject("/learning")
                  .put("minGap", "2s")
                  .withObject("/drift")
                  .put("featureShift", 1e9);
              ((ObjectNode) settings.withArray("switches").get(2))
                  .withArray("aliases")
                  .add("192.0.2.3");
              return settings;
            },
            store ->
                (name, outcome, label) -> {
                  SWITCH_VERSIONS.add(name + "@" + outcome.version);
                  DROPPED.addAndGet(outcome.action == Policy.Action.DROP ? 1 : 0);
                });
    wire = new Wire(stack.config().kafka());
    for (int lane = 0; lane < 2; lane++) {
      var traffic = new MadeUpTraffic(lane);
      traffic.setAttacks(0, 0.2);
      stack.lanes().get(lane).setRate(600);
      stack.lanes().get(lane).play(List.of(traffic), true);
    }
    eventually().until(() -> !stack.fleet().versions().contains(0L));
  }

  @AfterEach
  void theJobNeverRestarted() throws Exception {
    var graph = stack.job().cluster().getExecutionGraph(stack.job().jobId()).get();
    assertThat(graph.getState()).isEqualTo(JobStatus.RUNNING);
    assertThat(graph.getAllExecutionVertices())
        .allMatch(task -> task.getCurrentExecutionAttempt().getAttemptNumber() == 0);
  }

  @AfterAll
  static void stop() throws Exception {
    wire.close();
    stack.close();
  }

  private static Cli lutra(Object... words) {
    return Cli.run(
        Stream.concat(Stream.of(words), Stream.of("--config", stack.configFile())).toArray());
  }

  private static void order(Object... words) {
    Cli result = lutra(Stream.concat(Stream.of(words), Stream.of("--wait", "2m")).toArray());
    assertThat(result.status()).as(result.err()).isZero();
  }

  private static JobView status() {
    return Json.read(
        lutra("status", "--json", "--wait", "2m").out().getBytes(UTF_8), JobView.class);
  }

  private static void awaitDropping(boolean wanted) {
    eventually()
        .until(
            () -> {
              long before = DROPPED.get();
              long sent = stack.fleet().replayer().sent();
              eventually().until(() -> stack.fleet().replayer().sent() > sent + 300);
              return DROPPED.get() > before == wanted;
            });
  }

  @Test
  void badRecordsOnEveryTopicAreDeadLetteredWithTheirPlaceAndLaterWindowsStillClose()
      throws Exception {
    byte[] noise = new byte[200];
    new Random(1).nextBytes(noise);
    long year2100 = Instant.parse("2100-01-01T00:00:00Z").toEpochMilli();
    byte[] whole = Wire.batch("s1", System.currentTimeMillis(), 10);
    List<Tuple> expected = new ArrayList<>();
    for (Topic topic :
        List.of(Topic.PACKETS, Topic.TELEMETRY, Topic.LABELS, Topic.CONTROL, Topic.STATUS)) {
      expected.add(refused(topic, null, Reason.EMPTY));
      expected.add(refused(topic, new byte[0], Reason.EMPTY));
      expected.add(refused(topic, noise, Reason.MALFORMED));
      expected.add(refused(topic, "{\"lutra\":1}".getBytes(UTF_8), Reason.MALFORMED));
      expected.add(refused(topic, Arrays.copyOf(whole, whole.length - 1), Reason.MALFORMED));
      expected.add(refused(topic, new byte[600_000], Reason.TOO_LARGE));
    }
    expected.add(refused(Topic.PACKETS, Wire.batch("s1", year2100, 1), Reason.FUTURE_TIME));
    expected.add(
        refused(
            Topic.TELEMETRY,
            ("{\"lutra\":1,\"switch\":\"s1\",\"packets\":1,\"timeMillis\":" + year2100 + "}")
                .getBytes(UTF_8),
            Reason.FUTURE_TIME));
    long afterwards = System.currentTimeMillis();

    eventually()
        .untilAsserted(
            () ->
                assertThat(wire.read(Topic.DEAD_LETTERS, DeadLetter.class))
                    .extracting(
                        DeadLetter::topic,
                        DeadLetter::partition,
                        DeadLetter::offset,
                        DeadLetter::reason)
                    .containsExactlyInAnyOrderElementsOf(expected));
    eventually()
        .until(
            () ->
                rates("s1")
                    .anyMatch(rate -> rate.startMillis() > afterwards && rate.packets() > 0));
  }

  private static Tuple refused(Topic topic, byte[] value, Reason reason) throws Exception {
    return tuple(stack.config().kafka().name(topic), 0, wire.send(topic, 0, value), reason);
  }

  private static Stream<SwitchRate> rates(String source) throws Exception {
    return wire.read(Topic.RATES, SwitchRate.class).stream()
        .filter(rate -> rate.switchName().equals(source));
  }

  @Test
  void framesOnOnePartitionOfThreeAreCountedFromABacklogWithNoneLate() throws Exception {
    long start = (System.currentTimeMillis() / 1_000 - 3_600) * 1_000;
    for (int tenth = 0; tenth <= 305; tenth++) {
      wire.send(Topic.PACKETS, 1, Wire.batch("span", start + 100L * tenth, 7));
    }

    eventually()
        .untilAsserted(
            () ->
                assertThat(rates("span").map(SwitchRate::packets))
                    .isEqualTo(Collections.nCopies(30, 70L)));
  }

  @Test
  void gnmicReportsGiveARateUnderTheSwitchsAlias() throws Exception {
    long now = System.currentTimeMillis();
    for (int second = 0; second <= 3; second++) {
      String event =
          "{'timestamp':%d,'tags':{'source':'192.0.2.3:57400','interface_name':'e1'},'values':{'/interfaces/interface/state/counters/in-pkts':'%d'}}"
              .formatted((now + 1_000L * second) * 1_000_000, 500 * second);
      wire.send(Topic.TELEMETRY, 0, event.replace('\'', '"').getBytes(UTF_8));
    }

    eventually()
        .until(
            () ->
                rates("192.0.2.3:57400")
                    .anyMatch(
                        rate -> rate.origin() == Origin.GNMIC && rate.packetsPerSecond() == 500));
  }

  @Test
  void detectionsBecomeAlertsAndShowInStatus() {
    eventually()
        .untilAsserted(
            () ->
                assertThat(wire.read(Topic.ALERTS, Alert.class))
                    .extracting(Alert::className, Alert::source, Alert::target)
                    .contains(tuple("dos", "*", "198.51.100.80")));

    assertThat(status().switches().get(0).packetsByClass().get("dos")).isPositive();
    assertThat(lutra("status", "--wait", "2m").out())
        .contains("Classes   normal, dos")
        .containsPattern("s1 .* (cascade|single) 100%");
  }

  @Test
  void droppingFollowsPolicyTheAllowListAndTheEmergencyStop() {
    assertThat(DROPPED).hasValue(0);
    order("policy", "dos", "drop");
    awaitDropping(true);
    order("allow", "198.18.0.0/15");
    awaitDropping(false);
    order("allow", "--remove", "198.18.0.0/15");
    awaitDropping(true);

    assertThat(lutra("stop-dropping").status()).isZero();
    assertThat(stack.fleet().switches().values())
        .allMatch(device -> SoftwareFleet.live(device).isPresent());
    awaitDropping(false);
    order("take-over");
    eventually()
        .until(
            () ->
                status().switches().stream()
                    .allMatch(
                        device -> device.state().orElseThrow() == SwitchStatus.State.IN_SYNC));
    awaitDropping(false);

    order("resume-dropping");
    awaitDropping(true);
    order("policy", "dos", "forward");
    awaitDropping(false);
  }

  @Test
  void aBadModelIsRolledBackFromTheCanaryAndReachesNoOtherSwitch(@TempDir Path folder)
      throws Exception {
    ModelFolder.write(folder, RandomModels.constant(Layouts.DEFAULT, 1));

    order("deploy", folder);

    eventually().until(() -> events(Event.Type.ROLLED_BACK).findAny().isPresent());
    long bad =
        events(Event.Type.CANARY)
            .reduce((first, last) -> last)
            .orElseThrow()
            .details()
            .path("version")
            .asLong();
    eventually().until(() -> stack.fleet().versions().stream().allMatch(version -> version > bad));
    assertThat(events(Event.Type.ROLLED_BACK))
        .allMatch(event -> event.reason().startsWith("false alarms"));
    assertThat(SWITCH_VERSIONS).filteredOn(seen -> seen.endsWith("@" + bad)).hasSize(1);
  }

  private static Stream<EventMessage> events(Event.Type type) throws Exception {
    return wire.read(Topic.EVENTS, EventMessage.class).stream()
        .filter(event -> event.type() == type);
  }

  @Test
  void aRefusedOrderIsBadUsageWithTheJobsReason() {
    Cli result = lutra("rollback", "999", "--wait", "2m");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("the job refused: the store has no version 999");
  }
}
