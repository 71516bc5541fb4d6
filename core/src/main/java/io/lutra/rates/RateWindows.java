package io.lutra.rates;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Turns one switch's samples into rates. For samples that arrive before their window closes, the
 * result depends on neither their order nor the steps in which the watermark rises.
 */
public final class RateWindows {
  /** All that must survive a restart. */
  public record State(
      long closedUntilMillis,
      Map<Origin, OriginWindows.State> origins,
      Map<Discard, Long> discards) {
    public static final State EMPTY = new State(0, Map.of(), Map.of());
  }

  /** Later than any sample, and far enough from overflow to be rounded to a window. */
  private static final long END_OF_TIME = 1L << 61;

  private final String switchName;
  private final long windowMillis;
  private final Map<Origin, OriginWindows> origins = new EnumMap<>(Origin.class);
  private final Map<Discard, Long> discards = new EnumMap<>(Discard.class);
  private long closedUntilMillis;

  public RateWindows(String switchName, Duration window, State state) {
    this.switchName = switchName;
    windowMillis = window.toMillis();
    checkArgument(windowMillis > 0, "a window lasts at least a millisecond");
    closedUntilMillis = state.closedUntilMillis();
    discards.putAll(state.discards());
    state.origins().forEach((origin, saved) -> origins.put(origin, restore(saved)));
  }

  private OriginWindows restore(OriginWindows.State saved) {
    return new OriginWindows(windowMillis, saved, reason -> discards.merge(reason, 1L, Long::sum));
  }

  public void add(Sample sample) {
    origins
        .computeIfAbsent(sample.origin(), origin -> restore(OriginWindows.State.EMPTY))
        .add(sample, closedUntilMillis);
  }

  /** The watermark that will close the next window with a sample in it; a time for a timer. */
  public OptionalLong nextWatermark() {
    long end = Long.MAX_VALUE;
    for (OriginWindows origin : origins.values()) {
      end = Math.min(end, origin.nextWindowEnd());
    }
    long firstOpenEnd = (closedUntilMillis / windowMillis + 1) * windowMillis;
    return end == Long.MAX_VALUE
        ? OptionalLong.empty()
        : OptionalLong.of(Math.max(end, firstOpenEnd) - 1);
  }

  /**
   * Closes, oldest first, the windows whose last millisecond is at or before the watermark. A
   * window with no report gives no record, since silence is not a rate of zero.
   */
  public List<SwitchRate> advanceTo(long watermarkMillis) {
    List<SwitchRate> rates = new ArrayList<>();
    for (OptionalLong next = nextWatermark();
        next.isPresent() && next.getAsLong() <= watermarkMillis;
        next = nextWatermark()) {
      closedUntilMillis = next.getAsLong() + 1;
      close(closedUntilMillis).ifPresent(rates::add);
    }
    long reached = Math.min(watermarkMillis, END_OF_TIME) + 1;
    closedUntilMillis = Math.max(closedUntilMillis, reached / windowMillis * windowMillis);
    return rates;
  }

  private Optional<SwitchRate> close(long endMillis) {
    Optional<SwitchRate> rate = Optional.empty();
    boolean taken = false;
    for (Map.Entry<Origin, OriginWindows> origin : origins.entrySet()) {
      Optional<OriginWindows.Total> total = origin.getValue().close(endMillis);
      if (!taken) {
        taken = total.isPresent() || origin.getValue().liveAt(endMillis);
        rate =
            total.map(
                sum ->
                    new SwitchRate(
                        switchName,
                        sum.startMillis(),
                        endMillis,
                        sum.packets(),
                        sum.packetsPerSecond(),
                        origin.getKey()));
      }
    }
    return rate;
  }

  /** The samples discarded so far, across restarts too. */
  public Map<Discard, Long> discards() {
    return ImmutableMap.copyOf(discards);
  }

  public State state() {
    return new State(
        closedUntilMillis,
        ImmutableMap.copyOf(Maps.transformValues(origins, OriginWindows::state)),
        discards());
  }
}
