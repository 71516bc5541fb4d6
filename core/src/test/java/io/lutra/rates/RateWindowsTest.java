package io.lutra.rates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import io.lutra.input.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateWindowsTest {
  private static final long START = 1_800_000_000_000L;

  private final RateWindows windows = restore(RateWindows.State.EMPTY);

  private static RateWindows restore(RateWindows.State state) {
    return new RateWindows("s1", Duration.ofSeconds(1), state);
  }

  private void own(long millis, long counter) {
    windows.add(Sample.reading("s1", Origin.COUNTERS, "", START + millis, counter));
  }

  private void gnmic(String series, long millis, long counter) {
    windows.add(Sample.reading("s1", Origin.GNMIC, series, START + millis, counter));
  }

  private List<SwitchRate> all() {
    return windows.advanceTo(Long.MAX_VALUE);
  }

  @Test
  void aWindowClosesAtItsLastMillisecond() {
    for (int millis = 0; millis <= 2_000; millis += 250) {
      own(millis, 2L * millis);
    }
    assertThat(windows.nextWatermark()).hasValue(START + 999);
    assertThat(windows.advanceTo(START + 998)).isEmpty();
    assertThat(windows.advanceTo(START + 1_999))
        .containsExactly(
            new SwitchRate("s1", START, START + 1_000, 1_500, 2_000, Origin.COUNTERS),
            new SwitchRate("s1", START + 1_000, START + 2_000, 2_000, 2_000, Origin.COUNTERS));
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 32, 0, Long.MIN_VALUE})
  void countsThroughAWrap(long end) {
    for (int second = 0; second < 6; second++) {
      long counter = end + 1_000L * second - 2_500;
      own(1_000L * second, end == 1L << 32 ? counter % end : counter);
    }
    assertThat(all()).extracting(SwitchRate::packets).hasSize(5).containsOnly(1_000L);
    assertThat(windows.discards()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {50_000, 3_000_000_000L, 1L << 40})
  void aRestartIsNeitherABurstNorADip(long before) {
    own(0, before);
    own(1_000, before + 1_000);
    own(2_000, 30);
    own(3_000, 1_030);
    assertThat(all()).extracting(SwitchRate::packetsPerSecond).containsExactly(1_000.0, 1_000.0);
    assertThat(windows.discards()).containsExactly(entry(Discard.RESET, 1L));
  }

  @Test
  void countsLateAndDuplicateReports() {
    own(0, 0);
    own(500, 500);
    own(500, 500);
    windows.advanceTo(START + 999);
    own(250, 250);
    own(500, 500);
    windows.add(Sample.delta("s1", Origin.PACKETS, START + 900, 7));
    own(1_500, 1_500);

    assertThat(all()).extracting(SwitchRate::packets).containsExactly(1_000L);
    assertThat(windows.discards())
        .containsOnly(entry(Discard.LATE, 2L), entry(Discard.DUPLICATE, 2L));
  }

  @Test
  void aSwitchWhoseClockIsBehindStillHasARate() {
    List<SwitchRate> rates = new ArrayList<>();
    for (int second = 0; second < 5; second++) {
      own(1_000L * second, 100L * second);
      rates.addAll(windows.advanceTo(START + 1_000L * second + 4_000));
    }
    assertThat(rates).extracting(SwitchRate::packetsPerSecond).hasSize(4).containsOnly(100.0);
  }

  @Test
  void slowStaggeredInterfacesGiveASteadyRate() {
    for (int round = 0; round < 6; round++) {
      for (int port = 0; port < 48; port++) {
        gnmic("eth" + port, 10_000L * round + 150L * port, 1_000L * round + port);
      }
    }
    List<SwitchRate> rates = all();
    assertThat(rates).extracting(SwitchRate::packetsPerSecond).containsOnly(4_800.0);
    for (int i = 1; i < rates.size(); i++) {
      assertThat(rates.get(i).startMillis()).isEqualTo(rates.get(i - 1).endMillis());
    }
  }

  @Test
  void partsOfAnInterfaceCountOnlyWithoutItsTotal() {
    for (int round = 0; round < 3; round++) {
      gnmic("eth0", 10_000L * round, 1_000L * round);
      gnmic("eth0#unicast", 10_000L * round, 900L * round);
      gnmic("eth1#unicast", 10_000L * round, 200L * round);
      gnmic("eth1#multicast", 10_000L * round, 30L * round);
    }
    assertThat(all()).extracting(SwitchRate::packets).containsExactly(1_230L, 1_230L);
  }

  @Test
  void anInterfaceThatStopsReportingLeavesTheRate() {
    for (int round = 0; round < 6; round++) {
      gnmic("eth0", 10_000L * round, 1_000L * round);
      if (round < 2) {
        gnmic("eth1", 10_000L * round, 1_000L * round);
      }
    }
    assertThat(all())
        .extracting(SwitchRate::packetsPerSecond)
        .containsExactly(200.0, 200.0, 200.0, 100.0, 100.0);
  }

  @Test
  void flowRecordsInLateBunchesGiveASteadyRate() {
    var random = new Random(1);
    List<SwitchRate> rates = new ArrayList<>();
    for (long sent = 0; sent < 60_000; sent += 5_000) {
      rates.addAll(windows.advanceTo(START + sent + 5_000));
      windows.add(Sample.delta("s1", Origin.GOFLOW2, START + sent + random.nextInt(20), 5_000));
    }
    assertThat(rates.subList(1, rates.size()))
        .hasSizeGreaterThan(50)
        .allSatisfy(rate -> assertThat(rate.packetsPerSecond()).isCloseTo(1_000, within(25.0)));
    rates.addAll(all());
    assertThat(rates.stream().mapToLong(SwitchRate::packets).sum()).isEqualTo(60_000);
  }

  @Test
  void aLongFlowIsSpreadOverItsLength() {
    windows.add(new Sample("s1", Origin.GOFLOW2, "", START, false, 30_000, 30_000));
    assertThat(all()).extracting(SwitchRate::packets).hasSize(30).containsOnly(1_000L);
  }

  @Test
  void aLesserOriginStandsInOnlyOnceTheBetterHasStopped() {
    for (int second = 0; second < 12; second++) {
      windows.add(Sample.delta("s1", Origin.PACKETS, START + 1_000L * second, 7));
      if (second <= 4 && second % 2 == 0) {
        own(1_000L * second, 100L * second);
      }
    }
    assertThat(all())
        .extracting(rate -> (rate.endMillis() - START) / 1_000 + ":" + rate.packets())
        .containsExactly("1:7", "2:7", "3:200", "5:200", "10:7", "11:7", "12:7");
  }

  @Test
  void stateIsBounded() {
    for (int i = 0; i < OriginWindows.MAX_WAITING + 10; i++) {
      gnmic("eth" + i, i / 100, 0);
    }
    assertThat(windows.discards()).containsExactly(entry(Discard.OVERFLOW, 10L));
    all();
    OriginWindows.State state = windows.state().origins().get(Origin.GNMIC);
    assertThat(state.readings()).isEmpty();
    assertThat(state.counters()).hasSize(OriginWindows.MAX_SERIES);
  }

  @Property(tries = 200, seed = "7")
  void orderWatermarkStepsAndRestartsChangeNothing(@ForAll long seed) {
    var random = new Random(seed);
    List<Sample> samples = new ArrayList<>();
    for (int i = random.nextInt(1, 150); i > 0; i--) {
      Origin origin = Origin.values()[random.nextInt(Origin.values().length)];
      long millis = 100L * random.nextInt(400);
      long counter = random.nextInt(20) == 0 ? random.nextInt(100) : millis + random.nextInt(50);
      samples.add(
          origin == Origin.COUNTERS || origin == Origin.GNMIC
              ? Sample.reading("s1", origin, "eth" + random.nextInt(3), START + millis, counter)
              : Sample.delta("s1", origin, START + millis, random.nextInt(1_000)));
    }
    RateWindows atOnce = restore(RateWindows.State.EMPTY);
    samples.forEach(atOnce::add);

    RateWindows stepwise = restore(RateWindows.State.EMPTY);
    List<SwitchRate> rates = new ArrayList<>();
    Collections.shuffle(samples, random);
    for (int i = 0; i < samples.size(); i++) {
      stepwise.add(samples.get(i));
      long earliestToCome =
          samples.stream().skip(i + 1).mapToLong(Sample::timeMillis).min().orElse(START);
      rates.addAll(stepwise.advanceTo(earliestToCome - 1));
      if (random.nextInt(30) == 0) {
        stepwise = restore(Json.read(Json.bytes(stepwise.state()), RateWindows.State.class));
      }
    }
    rates.addAll(stepwise.advanceTo(Long.MAX_VALUE));

    assertThat(rates).isEqualTo(atOnce.advanceTo(Long.MAX_VALUE));
    assertThat(stepwise.discards()).isEqualTo(atOnce.discards());
  }
}
