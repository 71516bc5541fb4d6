package io.lutra.allocation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lutra.allocation.BurstReplay.Outcome;
import io.lutra.data.Dataset;
import io.lutra.data.LabelledData;
import io.lutra.feature.CounterSettings;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class BurstReplayTest {
  private static final Catalogue.Entry BLUNT = Fleets.model("blunt", 0.5, new byte[] {0, 0});
  private static final Catalogue.Entry SHARP = Fleets.model("sharp", 1, new byte[] {0, 2});

  /** A TTL of 1 is an attack, whose class id is not the catalogue's. */
  private record TwoPackets() implements LabelledData {
    @Override
    public List<String> columns() {
      return List.of("ttl");
    }

    @Override
    public List<String> classes() {
      return List.of("normal", "dos");
    }

    @Override
    public void forEachRow(CounterSettings counters, Consumer<Dataset.Row> action) {
      action.accept(new Dataset.Row(new int[] {0}, 0, 1, 0));
      action.accept(new Dataset.Row(new int[] {1}, 1, 1, 0));
    }
  }

  @Test
  void theMixInspectsMoreThanTheSlowModelAndHoldsTheFloor() {
    var layout =
        new Layout(
            CounterSettings.DEFAULT,
            "sharp",
            List.of(BLUNT.model().shape(), SHARP.model().shape()));
    var catalogue = new Catalogue(layout, List.of("normal", "recon", "dos"), List.of(BLUNT, SHARP));
    var traffic =
        new BurstReplay.Traffic(2, Duration.ofMinutes(2), Map.of("blunt", 2e-4, "sharp", 1e-3), 1);
    var replay = new BurstReplay(catalogue, new TwoPackets(), traffic);
    AllocationSettings noFloor = AllocationSettings.DEFAULT.withMinAccuracy(0);

    Outcome blunt = replay.run("blunt", List.of(BLUNT), noFloor);
    Outcome sharp = replay.run("sharp", List.of(SHARP), noFloor);
    Outcome mix = replay.run("mix", catalogue.entries(), noFloor.withMinAccuracy(0.75));

    assertThat(blunt.balancedAccuracy()).isCloseTo(0.5, within(1e-9));
    assertThat(sharp.balancedAccuracy()).isCloseTo(1, within(1e-9));
    assertThat(mix.balancedAccuracy()).isBetween(0.74, 0.9);
    assertThat(mix.inspected()).isBetween(1.3 * sharp.inspected(), blunt.inspected());
    assertThat(sharp.overBudget()).isPositive();
  }
}
