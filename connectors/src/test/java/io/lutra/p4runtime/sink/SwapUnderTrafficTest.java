package io.lutra.p4runtime.sink;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import io.lutra.feature.Feature;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal.Serve;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.RandomModels;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SwapUnderTrafficTest {
  private static final int SWAPS = 210;

  private static final Layout LAYOUT =
      new Layout(
          null,
          "deep",
          List.of(
              cascade(
                  "deep", Feature.IP_LENGTH, Feature.TTL, Feature.SRC_PORT, Feature.FLOW_PACKETS),
              cascade("flat", Feature.DST_PORT, Feature.TCP_WINDOW)));

  @Test
  void everyPacketGetsOneWholeModelsVerdict() {
    try (var device = SoftwareSwitch.start(LAYOUT, 1);
        var job = new TestJob(LAYOUT);
        var counters = new CounterReader(device.spec("s1"), Duration.ofMinutes(1))) {
      var random = new Random(1);
      job.install(device.spec("s1"), 1, RandomModels.catalogue(LAYOUT, 1));
      CheckedTraffic.Report report;
      try (var traffic = new CheckedTraffic(device, job.store::get)) {
        for (int version = 2; version <= 1 + SWAPS; version++) {
          job.store.put((long) version, unlike(job.store.get(version - 1L), random));
          job.reach(new Serve(device.spec("s1"), version, shares(version), Policy.DEFAULT, 0));
          job.reach(new Serve(device.spec("s1"), version, shares(-version), Policy.DEFAULT, 0));
          traffic.awaitMore();
        }
        report = traffic.stop();
      }

      assertThat(report.faults()).isEmpty();
      assertThat(report.judges()).filteredOn(judge -> judge.version() > 1).hasSize(2 * SWAPS);
      assertThat(counters.read().packets()).isEqualTo(report.packets());
      assertThat(job.keeper.tally().flips()).isEqualTo(1 + SWAPS);
      System.out.println(report.packets() + " packets met " + SWAPS + " swaps");
    }
  }

  /** A catalogue each of whose tables has another commonest output than the last one's. */
  private static Catalogue unlike(Catalogue last, Random random) {
    while (true) {
      Catalogue next = RandomModels.catalogue(LAYOUT, random.nextLong());
      if (Streams.zip(preloads(last), preloads(next), Integer::equals).noneMatch(same -> same)) {
        return next;
      }
    }
  }

  private static Stream<Integer> preloads(Catalogue catalogue) {
    return catalogue.entries().stream()
        .flatMap(entry -> ((Cascade) entry.model()).tables().stream())
        .map(Lut::preloaded);
  }

  private static Shares shares(int tilt) {
    int half = Shares.TOTAL / 2;
    return new Shares(Map.of("deep", half + 50 * tilt, "flat", half - 50 * tilt));
  }

  private static CascadeShape cascade(String name, Feature... features) {
    return CascadeShape.tree(
        name, Stream.of(features).map(f -> new Input(f.column(), 3, 8)).toList(), 2, 3);
  }
}
