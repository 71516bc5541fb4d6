package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.fleet.Shares;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private Shares shares = Shares.NONE;
  private long packets;
  private long nanos;
  private int readings;

  @Test
  void eachModelGetsItsOwnTimeDespiteADisturbance() throws Exception {
    var calibration = new Calibration(next -> shares = next, this::passPackets, () -> nanos);

    assertThat(calibration.costs(List.of("small", "large"), Duration.ZERO))
        .containsExactly(
            Map.entry("uninspected", 0.125), Map.entry("small", 0.375), Map.entry("large", 1.125));
  }

  @Test
  void anIdleSwitchGivesNoCosts() {
    var calibration = new Calibration(next -> {}, () -> 7, System::nanoTime);
    assertThatThrownBy(() -> calibration.costs(List.of("small"), Duration.ZERO))
        .hasMessageContaining("the switch counted 0 packets");
  }

  private long passPackets() {
    double seconds = 0.125 + 0.25 * shares.fraction("small") + shares.fraction("large");
    nanos += Math.round(100 * seconds * 1e9) * (++readings == 4 ? 50 : 1);
    packets += 100;
    return packets;
  }
}
