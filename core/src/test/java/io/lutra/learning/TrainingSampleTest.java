package io.lutra.learning;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.labels.Observation;
import io.lutra.labels.Packets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrainingSampleTest {
  private static final LearningSettings.Sample SETTINGS =
      Yaml.parse(
          "{rowsPerClass: 1000, minRowsPerClass: 50, halfLife: 10s}",
          LearningSettings.Sample.class);

  private final TrainingSample sample = new TrainingSample(SETTINGS, TrainingSample.State.EMPTY);

  private List<Observation> rows() {
    return Stream.concat(
            sample.state().training().rows().stream(), sample.state().heldOut().rows().stream())
        .toList();
  }

  @Test
  void favoursRecentTrafficButRemembersAnOldAttack() {
    for (int i = 0; i < 300; i++) {
      sample.add(Packets.tcp("s1", i, i, 2_000, 23).labelled("botnet"));
    }
    for (int i = 0; i < 100_000; i++) {
      sample.add(Packets.tcp("s1", i, i, 2_000, 80).labelled("dos"));
    }

    assertThat(sample.rowsByClass()).containsEntry("botnet", 300).containsEntry("dos", 1_000);
    assertThat(rows().stream().filter(row -> row.timeMillis() >= 90_000).count())
        .as("rows from the last half-life")
        .isBetween(420L, 580L);
  }

  @Test
  void noSourceAndNoSwitchFillsAClass() {
    for (int i = 0; i < 400; i++) {
      sample.add(Packets.tcp("quiet", i, 10 + i, 2_000, 80).labelled("dos"));
    }
    for (int i = 0; i < 50_000; i++) {
      sample.add(
          Packets.tcp("busy", 1_000 + i, i % 10 == 0 ? 1_000 + i : 1, 2_000, 80).labelled("dos"));
    }

    assertThat(rows()).filteredOn(row -> row.switchName().equals("quiet")).hasSize(400);
    assertThat(rows())
        .filteredOn(row -> row.flow().sourceLow() == 0x0A000001)
        .hasSizeBetween(1, 500);
  }

  @Test
  void holdsOutWholeFlowsFromEveryFifthBlockOfTime() {
    for (int time = 0; time < 10_000; time += 10) {
      sample.add(Packets.tcp("s1", time, time / 100, 2_000, 80).labelled("normal"));
      sample.add(Packets.tcp("s1", time + 1_500, time / 100, 2_000, 80).labelled("normal"));
    }

    var heldOut = sample.state().heldOut().rows();
    assertThat(heldOut).hasSize(400);
    assertThat(sample.state().training().rows())
        .extracting(Observation::flow)
        .doesNotContainAnyElementsOf(heldOut.stream().map(Observation::flow).toList());
  }

  @Test
  void aFloodOfClassNamesIsBoundedAndSparesRealClasses() {
    for (int i = 0; i < 5_000; i++) {
      sample.add(Packets.tcp("s1", i, i, 2_000, 80).labelled(i < 100 ? "dos" : "junk" + i));
    }

    assertThat(sample.rowsByClass()).hasSize(32).containsEntry("dos", 100);
    assertThat(sample.refused()).isEqualTo(4_900 - 31);
  }

  @Test
  void survivesARestart() {
    for (int i = 0; i < 9_000; i++) {
      sample.add(Packets.tcp("s" + i % 3, i, i, 2_000, 80).labelled(i % 2 == 0 ? "dos" : "normal"));
    }

    var restored =
        new TrainingSample(
            SETTINGS, Json.read(Json.bytes(sample.state()), TrainingSample.State.class));

    assertThat(Json.bytes(restored.state())).isEqualTo(Json.bytes(sample.state()));
  }
}
