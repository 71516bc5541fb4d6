package io.lutra.dataplane;

import static io.lutra.fleet.Policy.Action.DROP;
import static io.lutra.fleet.Policy.Action.FORWARD;
import static io.lutra.fleet.Policy.Action.MARK;
import static io.lutra.packet.HeaderParser.TCP;
import static io.lutra.packet.HeaderParser.UDP;
import static io.lutra.pipeline.RandomModels.EVERY_KIND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lutra.feature.Feature;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchCounters;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Scores;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanBank;
import io.lutra.pipeline.RandomModels;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DataPlaneTest {
  private static final Pipeline PIPELINE = Pipeline.of(EVERY_KIND);
  private static final int DOS = RandomModels.CLASSES.indexOf("dos");
  private static final Catalogue ALL_DOS = RandomModels.constant(EVERY_KIND, DOS);
  private static final Shares CASCADE = Shares.allTo("cascade");
  private static final String MIRROR_ALL = "mirror: {normalOneIn: 1, attackOneIn: 1}";
  private static final byte[] WEB = Frames.ip("198.51.100.1", TCP, 40_000, 80);

  private final AtomicLong realNanos = new AtomicLong();
  private DataPlane plane = newPlane();

  @Property(tries = 15, seed = "2")
  void everyKindOfModelGivesTheJavaModelsClass(@ForAll long seed) {
    plane = newPlane();
    Catalogue catalogue = RandomModels.catalogue(EVERY_KIND, seed);
    var shares =
        new Shares(Map.of("cascade", 16384, "single", 16384, "dense", 16384, "pruned", 16384));
    serve(catalogue, shares, MIRROR_ALL);
    List<Classifier> classifiers =
        catalogue.entries().stream().map(e -> e.model().classifier(Feature.COLUMNS)).toList();
    var report = new Report();
    for (byte[] frame : Frames.awkward(2000, seed)) {
      report.read(send(frame).mirror, 0);
      assertThat(report.verdict)
          .isEqualTo(classifiers.get(report.model - 1).classify(report.features));
    }
  }

  @Test
  void aBankServesNothingUntilItIsLive() {
    insert(ModelBank.entries(PIPELINE, ALL_DOS, 0));
    insert(PlanBank.entries(PIPELINE, ALL_DOS, CASCADE, policy("actions: {dos: drop}"), 0));

    Outcome outcome = send(WEB);

    assertThat(outcome.action).isEqualTo(FORWARD);
    assertThat(counters().verdicts()).containsExactly(new SwitchCounters.Cell(0, 0, 1));
  }

  @Test
  void withNoModelPacketsAreCountedAndMirroredShort() {
    insert(PlanBank.withoutModel(PIPELINE, policy(MIRROR_ALL), 1));
    insert(List.of(new Live(0, 1, 0, true).entry(PIPELINE)));

    Outcome outcome = send(WEB);

    assertThat(outcome.mirrorLength).isEqualTo(Mirroring.MAX_BYTES);
    assertThat(WEB)
        .startsWith(Arrays.copyOfRange(outcome.mirror, Report.BYTES, Mirroring.MAX_BYTES));
    send(WEB);
    assertThat(counters().packets()).isEqualTo(2);
    assertThat(counters().newFlows()).isEqualTo(1);
  }

  @Test
  void droppingSparesAllowedSourcesAndControlTraffic() {
    serve(
        ALL_DOS,
        CASCADE,
        "{actions: {dos: drop}, allow: [10.0.0.0/8, 'fd00::/8'], " + MIRROR_ALL + "}");

    assertThat(send(WEB).action).isEqualTo(DROP);
    assertThat(send(WEB).mirrorLength).isPositive();
    assertThat(send(Frames.ip("2001:db8::1", TCP, 1, 80)).action).isEqualTo(DROP);
    assertThat(send(Frames.ip("198.51.100.1", UDP, 123, 80)).action).isEqualTo(DROP);
    for (byte[] spared :
        List.of(
            Frames.ip("10.9.9.9", TCP, 1, 80),
            Frames.ip("fd12::1", TCP, 1, 80),
            Frames.ip("198.51.100.1", TCP, 179, 40_000),
            Frames.ip("198.51.100.1", UDP, 40_000, 3784),
            Frames.ip("2001:db8::1", 89, 0, 0))) {
      assertThat(send(spared).action).isEqualTo(FORWARD);
    }
    assertThat(counters().dropped()).isEqualTo(4);
  }

  @Test
  void controlTrafficIsDroppedWhenThePolicySaysSo() {
    serve(ALL_DOS, CASCADE, "{actions: {dos: drop}, dropControlTraffic: true}");
    assertThat(send(Frames.ip("198.51.100.1", TCP, 179, 40_000)).action).isEqualTo(DROP);
  }

  @Test
  void aModelWithTooManyFalseAlarmsDoesNotDrop() {
    var noisy = new Catalogue.Entry(ALL_DOS.defaultEntry().model(), new Scores(1, 1, 1, 0.02));
    serve(
        new Catalogue(EVERY_KIND, RandomModels.CLASSES, List.of(noisy)),
        CASCADE,
        "actions: {dos: drop}");
    assertThat(send(WEB).action).isEqualTo(FORWARD);
  }

  @Test
  void oneWriteStopsDroppingButNotMarking() {
    for (Policy.Action asked : List.of(DROP, MARK)) {
      plane = newPlane();
      serve(ALL_DOS, CASCADE, "actions: {dos: " + asked + "}");
      plane.modify(Live.withoutDropping(plane.read(Live.TABLE).get(0)));
      assertThat(send(WEB).action).isEqualTo(asked == DROP ? FORWARD : MARK);
      assertThat(send(WEB).verdict).isEqualTo(DOS);
    }
  }

  @Test
  void sharesAndSamplingFollowThePlan() {
    serve(ALL_DOS, new Shares(Map.of("cascade", Shares.TOTAL / 4)), "{}");
    int[] seen = new int[DOS + 1];
    int[] mirrored = new int[DOS + 1];
    for (int i = 0; i < 200_000; i++) {
      Outcome outcome = send(WEB);
      seen[outcome.verdict]++;
      mirrored[outcome.verdict] += Integer.signum(outcome.mirrorLength);
    }
    assertThat(seen[DOS]).isCloseTo(50_000, within(1000));
    assertThat(mirrored[DOS]).isCloseTo(50_000 / 4, within(500));
    assertThat(mirrored[0]).isCloseTo(150_000 / 16, within(500));
  }

  @Test
  void theMirrorLimitFollowsRealTimeAndNotCaptureTime() {
    serve(ALL_DOS, CASCADE, MIRROR_ALL);
    plane.setMirrorLimit(new Mirroring.Limit(100, 10));
    for (long second = 0; second < 50; second++) {
      plane.process(WEB, 0, WEB.length, second * 1_000_000_000);
    }
    assertThat(counters().mirrorLimited()).isEqualTo(40);

    realNanos.addAndGet(50_000_000);
    assertThat(IntStream.range(0, 50).filter(i -> send(WEB).mirrorLength > 0).count()).isEqualTo(5);
  }

  @Test
  void entriesReadBackAsWrittenAndFaultsAreToldApart() {
    Catalogue catalogue = RandomModels.catalogue(EVERY_KIND, 3);
    var written = new ArrayList<>(ModelBank.entries(PIPELINE, catalogue, 1));
    written.addAll(
        PlanBank.entries(
            PIPELINE, catalogue, CASCADE, policy("{actions: {dos: mark}, allow: ['::/0']}"), 0));
    insert(written);

    assertThat(new HashSet<>(readAll())).isEqualTo(new HashSet<>(written));
    for (TableEntry entry : written) {
      assertThat(plane.insert(entry)).isEqualTo(WriteResult.DUPLICATE);
      assertThat(plane.delete(entry.key())).isEqualTo(WriteResult.OK);
      assertThat(plane.modify(entry)).isEqualTo(WriteResult.MISSING);
      assertThat(plane.delete(entry.key())).isEqualTo(WriteResult.MISSING);
    }
    assertThat(readAll()).isEmpty();

    TableSpec bins = PIPELINE.models().get(0).bins().get(0);
    for (int i = 0; i < bins.size(); i++) {
      assertThat(plane.insert(bin(bins, i, 1))).isEqualTo(WriteResult.OK);
    }
    assertThat(plane.insert(bin(bins, 99, 1))).isEqualTo(WriteResult.FULL);
    assertThat(plane.modify(bin(bins, 0, 256))).isEqualTo(WriteResult.INVALID);
    assertThat(plane.insert(bin(bins, 65_536, 1))).isEqualTo(WriteResult.INVALID);
  }

  @Test
  void aVerdictIsOneVersionsEvenWhenTheOldBankIsRefilledAtOnce() {
    serve(RandomModels.constant(EVERY_KIND, 1), CASCADE, "{}");
    var swaps =
        CompletableFuture.runAsync(
            () -> {
              for (int version = 2; version <= 3000; version++) {
                int bank = (version + 1) % 2;
                for (TableEntry entry :
                    ModelBank.entries(
                        PIPELINE, RandomModels.constant(EVERY_KIND, version % 3), bank)) {
                  plane.delete(entry.key());
                  plane.insert(entry);
                }
                plane.modify(new Live(bank, 0, version, true).entry(PIPELINE));
              }
            });
    long mixed = 0;
    while (!swaps.isDone()) {
      Outcome outcome = send(WEB);
      mixed += outcome.verdict == outcome.version % 3 ? 0 : 1;
    }
    swaps.join();
    assertThat(mixed).isZero();
    assertThat(send(WEB).version).isEqualTo(3000);
  }

  private DataPlane newPlane() {
    var fresh = new DataPlane(PIPELINE, 1, realNanos::get);
    fresh.setMirrorSession(new Mirroring.Session(2, 0));
    return fresh;
  }

  private static TableEntry bin(TableSpec table, int value, int code) {
    return new TableEntry(
        table.key(new Match.Exact(0), new Match.Range(value, value)), table.action().call(code));
  }

  private static Policy policy(String yaml) {
    return Yaml.parse(yaml, Policy.class);
  }

  private void serve(Catalogue catalogue, Shares shares, String policy) {
    insert(ModelBank.entries(PIPELINE, catalogue, 0));
    insert(PlanBank.entries(PIPELINE, catalogue, shares, policy(policy), 0));
    insert(List.of(new Live(0, 0, 1, true).entry(PIPELINE)));
  }

  private void insert(List<TableEntry> entries) {
    assertThat(entries.stream().map(plane::insert)).containsOnly(WriteResult.OK);
  }

  private List<TableEntry> readAll() {
    return PIPELINE.tables().stream().flatMap(table -> plane.read(table.name()).stream()).toList();
  }

  private Outcome send(byte[] frame) {
    return plane.process(frame, 0, frame.length, 0);
  }

  private SwitchCounters counters() {
    return Counter.summarise(plane::cells);
  }
}
