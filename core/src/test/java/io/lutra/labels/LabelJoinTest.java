package io.lutra.labels;

import static io.lutra.labels.Label.ANY;
import static io.lutra.labels.Label.ANY_SWITCH;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.labels.LabelJoin.Outcome;
import io.lutra.packet.Headers;
import io.lutra.packet.Prefix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LabelJoinTest {
  private static final LabelSettings SETTINGS =
      Yaml.parse(
          "{waitFor: 10s, settle: 1s, maxWaitingPackets: 1000, maxLabels: 500}",
          LabelSettings.class);
  private static final Observation PACKET = Packets.tcp("s1", 5_000, 1, 40_000, 80);
  private static final Label ATTACK = Label.ofFlow("dos", ANY_SWITCH, PACKET.flow(), 4_000, 6_000);
  private static final Label WEAK =
      new Label(
          "normal",
          true,
          ANY_SWITCH,
          PACKET.flow().source(),
          PACKET.flow().destination(),
          6,
          40_000,
          80,
          0,
          9_000);

  private final LabelJoin join = new LabelJoin(SETTINGS);

  @Test
  void aLabelMayComeBeforeItsPacket() {
    join.add(ATTACK);
    join.add(List.of(PACKET), 0);

    assertThat(join.drain(999)).isEmpty();
    assertThat(join.drain(1_000)).extracting(Observation::label).containsExactly("dos");
  }

  @Test
  void aLateLabelTakesEffectWithinAnEighthOfItsDelay() {
    join.add(List.of(PACKET), 0);
    for (long now = 0; now <= 8_000; now += 250) {
      join.add(WEAK);
      assertThat(join.drain(now)).isEmpty();
    }

    join.add(ATTACK);

    assertThat(join.drain(9_000)).extracting(Observation::label).containsExactly("dos");
  }

  @Test
  void anAttackOutranksAWeakLabelThatCameLongBefore() {
    join.add(List.of(PACKET), 0);
    join.add(WEAK);
    assertThat(join.drain(8_000)).isEmpty();

    join.add(Label.ofSource("dos", ANY_SWITCH, Prefix.parse("10.0.0.0/8"), 0, 9_000));

    assertThat(join.drain(9_000)).extracting(Observation::label).containsExactly("dos");
  }

  @Test
  void aWeakLabelCountsOnceTheWaitIsOver() {
    join.add(List.of(PACKET), 0);
    join.add(WEAK);

    assertThat(join.drain(10_000)).extracting(Observation::label).containsExactly("normal");
  }

  @Test
  void packetsWithNoLabelOrContraryOnesAreNotTakenForBenign() {
    join.add(
        List.of(
            PACKET,
            Packets.tcp("s1", 5_000, 2, 40_000, 80),
            Packets.tcp("s1", 6_001, 1, 40_000, 80)),
        0);
    join.add(ATTACK);
    join.add(Label.ofFlow("normal", ANY_SWITCH, PACKET.flow(), 4_000, 6_000));

    assertThat(join.drain(10_000)).isEmpty();
    assertThat(List.of(join.count(Outcome.DISPUTED), join.count(Outcome.UNLABELLED)))
        .containsExactly(1L, 2L);
  }

  @Test
  void floodsOfFlowsAndLabelsAreBoundedAndCountedAndSpareAHostLabel() {
    join.add(Label.ofSource("botnet", ANY_SWITCH, PACKET.flow().source(), 0, 9_000));
    for (int i = 0; i < 20_000; i++) {
      Observation other = Packets.tcp("s1", 5_000, 100 + i, 1_024 + i, 80);
      join.add(List.of(other), 0);
      join.add(Label.ofFlow("dos", ANY_SWITCH, other.flow(), 0, 1));
    }

    assertThat(join.waitingCount()).isLessThanOrEqualTo(1_000);
    assertThat(join.count(Outcome.THINNED)).isEqualTo(20_000 - join.waitingCount());
    assertThat(join.labelCount() + join.evictedLabels()).isEqualTo(20_001);
    assertThat(join.labels()).hasSize(500).extracting(Label::className).contains("botnet");
  }

  @Test
  void anAttackWhoseLabelWasEvictedIsNotTakenForNormal() {
    join.add(Label.ofSource("normal", "s1", Prefix.ANY, 0, 9_000));
    join.add(ATTACK);
    for (int port = 0; port < 1_000; port++) {
      join.add(Label.ofFlow("dos", ANY_SWITCH, Packets.tcp("s1", 0, 9, port, 80).flow(), 0, 1));
    }
    join.add(List.of(PACKET, Packets.tcp("s1", 6_001, 2, 40_000, 80)), 0);

    assertThat(join.drain(10_000)).extracting(Observation::timeMillis).containsExactly(6_001L);
  }

  @Property(seed = "1", tries = 300)
  void theIndexFindsWhatAScanOfEveryLabelFinds(@ForAll long seed) {
    var random = new Random(seed);
    var index = new LabelIndex(1_000);
    List<Label> labels = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      long from = random.nextInt(20);
      labels.add(
          new Label(
              random.nextBoolean() ? "dos" : "normal",
              false,
              List.of(ANY_SWITCH, "s1", "s2").get(random.nextInt(3)),
              new Prefix(0, 0x0A000000L + random.nextInt(4), 126 + random.nextInt(3)),
              Prefix.ANY,
              ANY,
              ANY,
              random.nextBoolean() ? ANY : 80 + random.nextInt(2),
              from,
              from + random.nextInt(10)));
    }
    labels.forEach(index::add);
    Observation packet = Packets.tcp("s1", random.nextInt(25), random.nextInt(4), 40_000, 80);

    List<Label> matching = labels.stream().filter(label -> covers(label, packet)).toList();
    int narrowest = matching.stream().mapToInt(LabelJoinTest::bits).max().orElse(0);
    List<String> classes =
        matching.stream()
            .filter(label -> bits(label) == narrowest)
            .map(Label::className)
            .distinct()
            .toList();

    assertThat(index.match(packet).className())
        .isEqualTo(classes.size() == 1 ? classes.get(0) : Observation.UNLABELLED);
  }

  @Property(seed = "1", tries = 200)
  void joinedTimeRangesCoverWhatTheirPartsDid(@ForAll long seed) {
    var random = new Random(seed);
    var ranges = new TimeRanges();
    List<Label> parts = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      long from = random.nextInt(200);
      long to =
          random.nextInt(50) == 0 ? Long.MAX_VALUE : from + random.nextInt(1 + random.nextInt(20));
      parts.add(
          Label.ofSource(random.nextBoolean() ? "dos" : "normal", "s1", Prefix.ANY, from, to));
      ranges.add(parts.get(i));
    }

    for (long time = 0; time < 230; time++) {
      assertThat(classesAt(time, ranges.near(time, time)))
          .containsExactlyInAnyOrderElementsOf(Set.copyOf(classesAt(time, parts)));
    }
  }

  private static List<String> classesAt(long time, List<Label> labels) {
    return labels.stream()
        .filter(label -> label.fromMillis() <= time && time <= label.toMillis())
        .map(Label::className)
        .toList();
  }

  private static int bits(Label label) {
    return label.source().length() + (label.destinationPort() == ANY ? 0 : 16);
  }

  private static boolean covers(Label label, Observation packet) {
    return !label.switchName().equals("s2")
        && label.source().contains(0, packet.flow().sourceLow())
        && label.destinationPort() != 81
        && label.fromMillis() <= packet.timeMillis()
        && packet.timeMillis() <= label.toMillis();
  }

  @Test
  void observationsSurviveJson() {
    var rows =
        new Observations(List.of(PACKET, Packets.tcp("s2", 1, 7, 65_535, 0).labelled("scan ☃")));

    assertThat(Json.read(Json.bytes(rows), Observations.class))
        .usingRecursiveComparison()
        .isEqualTo(rows);
  }

  @Test
  void aSpoofedFloodIsSampledAndDoesNotHideAQuietHost() {
    var sampler = new FairSampler(1_000);
    var random = new Random(1);
    var packet = new Headers();
    int[] taken = new int[2];
    IntStream.range(0, 1_000_000)
        .forEach(
            i -> {
              boolean quiet = i % 10_000 == 0;
              packet.sourceLow = quiet ? 1 : random.nextInt(1 << 30);
              packet.destinationLow = quiet ? 2 : 3;
              taken[quiet ? 0 : 1] += sampler.takes(packet) ? 1 : 0;
            });

    assertThat(taken[0]).as("of the quiet host's 100").isGreaterThan(40);
    assertThat(taken[1]).as("of the flood's million").isLessThan(3_000);
  }
}
