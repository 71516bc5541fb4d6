package io.lutra.rates;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What one origin has said of one switch. Times here include the origin's delay. */
final class OriginWindows {
  static final int MAX_SERIES = 4_096;
  static final int MAX_WAITING = 32_768;
  private static final long MAX_SPAN_MILLIS = 60_000;
  private static final long FORGET_MILLIS = 600_000;

  /** A reading loses nothing by counting in a later window, until it is too old to plan from. */
  private static final long READING_GRACE_MILLIS = 10_000;

  record Reading(long timeMillis, String series, long value) {}

  record State(
      List<Reading> readings,
      Map<Long, Long> deltas,
      Map<String, Counter> counters,
      long readUntilMillis,
      boolean warm) {
    static final State EMPTY = new State(List.of(), Map.of(), Map.of(), 0, false);
  }

  /** What a window's reports add up to. */
  record Total(long startMillis, long packets, double packetsPerSecond) {}

  /** One counter's progress within a window. */
  private record Growth(long packets, long millis) {
    Growth plus(Growth more) {
      return new Growth(packets + more.packets, millis + more.millis);
    }
  }

  private final long windowMillis;
  private final Consumer<Discard> discard;
  private final TreeSet<Reading> readings =
      new TreeSet<>(Comparator.comparingLong(Reading::timeMillis).thenComparing(Reading::series));
  private final TreeMap<Long, Long> deltasByWindowEnd;
  private final TreeMap<String, Counter> counters;
  private long readUntilMillis;

  /** False until every series has a rate, so that a first round of readings gives no false dip. */
  private boolean warm;

  OriginWindows(long windowMillis, State state, Consumer<Discard> discard) {
    this.windowMillis = windowMillis;
    this.discard = discard;
    readings.addAll(state.readings());
    deltasByWindowEnd = new TreeMap<>(state.deltas());
    counters = new TreeMap<>(state.counters());
    readUntilMillis = state.readUntilMillis();
    warm = state.warm();
  }

  State state() {
    return new State(
        List.copyOf(readings),
        new TreeMap<>(deltasByWindowEnd),
        new TreeMap<>(counters),
        readUntilMillis,
        warm);
  }

  void add(Sample sample, long closedUntilMillis) {
    long time = sample.timeMillis() + sample.origin().delayMillis;
    if (time < closedUntilMillis - (sample.cumulative() ? READING_GRACE_MILLIS : 0)) {
      discard.accept(Discard.LATE);
    } else if (sample.cumulative()) {
      addReading(new Reading(time, sample.series(), sample.packets()));
    } else {
      long span = Math.min(MAX_SPAN_MILLIS, sample.spanMillis());
      spread(sample.packets(), time, Math.max(1, Math.max(sample.origin().minSpanMillis, span)));
    }
  }

  private void addReading(Reading reading) {
    Counter counter = counters.get(reading.series());
    if (counter != null && reading.timeMillis() <= counter.timeMillis()) {
      discard.accept(
          reading.timeMillis() == counter.timeMillis() ? Discard.DUPLICATE : Discard.LATE);
    } else if (!readings.add(reading)) {
      discard.accept(Discard.DUPLICATE);
      // Keeping the higher of two that disagree makes their order of arrival irrelevant.
      Reading rival = readings.tailSet(reading).first();
      if (Long.compareUnsigned(reading.value(), rival.value()) > 0) {
        readings.remove(rival);
        readings.add(reading);
      }
    } else if (readings.size() > MAX_WAITING) {
      readings.pollFirst();
      discard.accept(Discard.OVERFLOW);
    }
  }

  /** Shares the packets among the windows that the span covers, losing none to rounding. */
  private void spread(long packets, long fromMillis, long spanMillis) {
    long given = 0;
    for (long end = endOfWindowAt(fromMillis);
        end - windowMillis < fromMillis + spanMillis;
        end += windowMillis) {
      long due = packets * Math.min(spanMillis, end - fromMillis) / spanMillis;
      deltasByWindowEnd.merge(end, due - given, Long::sum);
      given = due;
    }
    while (deltasByWindowEnd.size() > MAX_WAITING) {
      deltasByWindowEnd.pollFirstEntry();
      discard.accept(Discard.OVERFLOW);
    }
  }

  /** The end of the first window that has a sample, or {@link Long#MAX_VALUE}. */
  long nextWindowEnd() {
    return Math.min(
        readings.isEmpty() ? Long.MAX_VALUE : endOfWindowAt(readings.first().timeMillis()),
        deltasByWindowEnd.isEmpty() ? Long.MAX_VALUE : deltasByWindowEnd.firstKey());
  }

  private long endOfWindowAt(long timeMillis) {
    return (timeMillis / windowMillis + 1) * windowMillis;
  }

  /** Whether the origin is only between two reports, so that no lesser one should stand in. */
  boolean liveAt(long endMillis) {
    return warm && counters.values().stream().anyMatch(counter -> counter.liveAt(endMillis));
  }

  /** Uses up the samples before a window's end. Gives nothing if they hold no news of the rate. */
  Optional<Total> close(long endMillis) {
    Optional<Total> counted = closeCounters(endMillis);
    Map<Long, Long> due = deltasByWindowEnd.headMap(endMillis, true);
    if (due.isEmpty()) {
      return counted;
    }
    long packets = due.values().stream().mapToLong(count -> count).sum();
    due.clear();
    Total rest = counted.orElse(new Total(endMillis - windowMillis, 0, 0));
    return Optional.of(
        new Total(
            rest.startMillis(),
            rest.packets() + packets,
            rest.packetsPerSecond() + packets * 1000.0 / windowMillis));
  }

  private Optional<Total> closeCounters(long endMillis) {
    if (readings.isEmpty() || readings.first().timeMillis() >= endMillis) {
      return Optional.empty();
    }
    counters.values().removeIf(counter -> endMillis - counter.timeMillis() > FORGET_MILLIS);
    long startMillis = counters.isEmpty() ? endMillis - windowMillis : readUntilMillis;
    readUntilMillis = endMillis;
    warm = liveAt(endMillis);
    Map<String, Growth> growth = new HashMap<>();
    while (!readings.isEmpty() && readings.first().timeMillis() < endMillis) {
      take(readings.first(), growth);
      readings.pollFirst();
    }
    warm = warm || everySeriesHasRate(endMillis);
    if (!warm || growth.isEmpty()) {
      return Optional.empty();
    }
    long packets = 0;
    double rate = 0;
    for (Map.Entry<String, Counter> series : counters.entrySet()) {
      Growth grown = growth.get(series.getKey());
      if ((grown != null || series.getValue().liveAt(endMillis))
          && !wholeIsReported(series.getKey(), endMillis)) {
        packets += grown == null ? 0 : grown.packets();
        rate += series.getValue().packetsPerSecond();
      }
    }
    return Optional.of(new Total(startMillis, packets, rate));
  }

  private void take(Reading reading, Map<String, Growth> growth) {
    long time = reading.timeMillis();
    Counter last = counters.get(reading.series());
    if (last == null) {
      if (counters.size() < MAX_SERIES) {
        counters.put(reading.series(), Counter.first(time, reading.value()));
      } else {
        discard.accept(Discard.OVERFLOW);
      }
      return;
    }
    long interval = last.intervalMillis();
    double rate = last.packetsPerSecond();
    OptionalLong packets = last.packetsUntil(time, reading.value());
    if (packets.isPresent()) {
      var step = new Growth(packets.getAsLong(), time - last.timeMillis());
      Growth sum = growth.merge(reading.series(), step, Growth::plus);
      interval = sum.millis();
      rate = sum.packets() * 1000.0 / interval;
    } else {
      discard.accept(Discard.RESET);
    }
    counters.put(reading.series(), new Counter(time, reading.value(), interval, rate));
  }

  /** A series whose second reading is overdue is not waited for. */
  private boolean everySeriesHasRate(long endMillis) {
    long longest = counters.values().stream().mapToLong(Counter::intervalMillis).max().orElse(0);
    return longest > 0
        && counters.values().stream()
            .allMatch(
                counter -> counter.hasRate() || endMillis - counter.timeMillis() > 2 * longest);
  }

  private boolean wholeIsReported(String series, long endMillis) {
    int mark = series.lastIndexOf(Sample.PART);
    Counter whole = mark < 0 ? null : counters.get(series.substring(0, mark));
    return whole != null && whole.liveAt(endMillis);
  }
}
