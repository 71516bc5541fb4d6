package io.lutra.training;

import static io.lutra.feature.Feature.ARP_REQUESTS;
import static io.lutra.feature.Feature.DST_NEW_FLOWS;
import static io.lutra.feature.Feature.DST_PORT;
import static io.lutra.feature.Feature.FLOW_PACKETS;
import static io.lutra.feature.Feature.IP_LENGTH;
import static io.lutra.feature.Feature.PROTOCOL;
import static io.lutra.feature.Feature.SRC_NEW_FLOWS;
import static io.lutra.feature.Feature.SRC_PORT;
import static io.lutra.feature.Feature.TCP_FLAGS;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.feature.Feature;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Layouts;
import io.lutra.testing.SharedData;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Benign packets that a model must pass, although it was trained on none like them. */
class EverydayTrafficTest {
  private static final int RST_ACK = 0x14;
  private static final int ACK = 0x10;
  private static final int SYN = 0x02;

  private static Classifier model;
  private static List<String> classes;

  /** Keeps only captures of one label, so that no victim's reply is among the rows. */
  @BeforeAll
  static void trainWithoutReplies() {
    Manifest manifest = Manifest.read(SharedData.path("packets/train.csv"));
    Dataset all = manifest.dataset(Layouts.DEFAULT.counters());
    List<Integer> mixed =
        all.rows().stream()
            .filter(row -> row.label() != Catalogue.NORMAL_ID)
            .map(Dataset.Row::group)
            .distinct()
            .filter(group -> manifest.captures().get(group).label().equals(Catalogue.NORMAL))
            .toList();
    assertThat(mixed).isNotEmpty();
    Dataset data =
        all.with(all.rows().stream().filter(row -> !mixed.contains(row.group())).toList());
    classes = data.classes();
    model =
        new NeuralTrainer(TrainingSettings.DEFAULT)
            .train(data, Layouts.DEFAULT.withOnlyDefault(), Optional.empty(), 0.01, 1)
            .defaultEntry()
            .model()
            .classifier(Feature.COLUMNS);
  }

  @Test
  void aScannedHostIsNotBlamedForItsReplies() {
    assertThat(classOfSegment(SYN, 44, 5_000, 200)).isEqualTo("recon");
    assertThat(classOfSegment(RST_ACK, 40, 40_000, 200)).isEqualTo(Catalogue.NORMAL);
  }

  @Test
  void aFloodsSegmentIsBenignFromAQuietClient() {
    assertThat(classOfSegment(ACK, 40, 80, 200)).isEqualTo("botnet");
    assertThat(classOfSegment(ACK, 40, 80, 1)).isEqualTo(Catalogue.NORMAL);
  }

  @Test
  void askingForAnAbsentNeighbourIsNoSweep() {
    assertThat(classOfRequest(100, 20)).isEqualTo("recon");
    for (int requests = 1; requests <= 17; requests++) {
      assertThat(classOfRequest(requests, 1))
          .as("request %d", requests)
          .isEqualTo(Catalogue.NORMAL);
    }
  }

  private static String classOfSegment(int flags, int length, int port, int newFlows) {
    return classOf(
        Map.of(
            PROTOCOL,
            6,
            TCP_FLAGS,
            flags,
            IP_LENGTH,
            length,
            SRC_PORT,
            50_000,
            DST_PORT,
            port,
            FLOW_PACKETS,
            1,
            SRC_NEW_FLOWS,
            newFlows,
            DST_NEW_FLOWS,
            newFlows));
  }

  private static String classOfRequest(int requests, int targets) {
    return classOf(
        Map.of(ARP_REQUESTS, requests, FLOW_PACKETS, 1, SRC_NEW_FLOWS, targets, DST_NEW_FLOWS, 1));
  }

  private static String classOf(Map<Feature, Integer> packet) {
    int[] values =
        Feature.ALL.stream().mapToInt(feature -> packet.getOrDefault(feature, 0)).toArray();
    return classes.get(model.classify(values));
  }
}
