package io.lutra.labels;

import io.lutra.labels.LabelIndex.Match;
import io.lutra.labels.LabelIndex.Strength;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Joins labels to packets in whichever order they come. A packet's wait runs on the wall clock,
 * because labels are too rare to drive event time. A packet that gets no label is discarded.
 */
public final class LabelJoin {
  private static final long EXPIRY_INTERVAL_MILLIS = 10_000;

  /** Most packets never get a label, so the longer one has waited, the less often it is tried. */
  private static final int RETRY_SHARE_OF_AGE = 8;

  public enum Outcome {
    LABELLED,
    UNLABELLED,
    DISPUTED,
    THINNED
  }

  private static final class Arrival {
    final long timeMillis;
    final List<Observation> packets;
    long labelsSeen = -1;
    long nextTryAge;

    Arrival(long timeMillis, List<Observation> packets) {
      this.timeMillis = timeMillis;
      this.packets = new ArrayList<>(packets);
    }
  }

  private final LabelSettings settings;
  private final LabelIndex index;
  private final Deque<Arrival> arrivals = new ArrayDeque<>();
  private final long[] outcomes = new long[Outcome.values().length];
  private final SplittableRandom random = new SplittableRandom(0);
  private long labelsSeen;
  private int waiting;
  private long latestPacketMillis;
  private long nextExpiryMillis;

  public LabelJoin(LabelSettings settings) {
    this.settings = settings;
    this.index = new LabelIndex(settings.maxLabels());
  }

  public void add(Label label) {
    index.add(label);
    labelsSeen++;
  }

  public void add(List<Observation> packets, long nowMillis) {
    packets.forEach(
        packet -> latestPacketMillis = Math.max(latestPacketMillis, packet.timeMillis()));
    arrivals.add(new Arrival(nowMillis, packets));
    waiting += packets.size();
    while (waiting > settings.maxWaitingPackets()) {
      arrivals.forEach(
          arrival ->
              arrival.packets.removeIf(p -> random.nextInt(4) == 0 && leave(Outcome.THINNED)));
    }
  }

  /** The packets whose class is now decided. */
  public List<Observation> drain(long nowMillis) {
    List<Observation> labelled = new ArrayList<>();
    for (Arrival arrival : arrivals) {
      long age = nowMillis - arrival.timeMillis;
      boolean last = age >= settings.waitFor().toMillis();
      boolean due = age >= Math.max(settings.settle().toMillis(), arrival.nextTryAge);
      if (last || (due && arrival.labelsSeen != labelsSeen)) {
        arrival.labelsSeen = labelsSeen;
        arrival.nextTryAge = age + age / RETRY_SHARE_OF_AGE;
        arrival.packets.removeIf(packet -> decide(packet, last, labelled));
      }
    }
    arrivals.removeIf(arrival -> arrival.packets.isEmpty());
    if (nowMillis >= nextExpiryMillis) {
      nextExpiryMillis = nowMillis + EXPIRY_INTERVAL_MILLIS;
      long oldestWaiting =
          arrivals.isEmpty() ? latestPacketMillis : arrivals.getFirst().packets.get(0).timeMillis();
      index.dropEndedBefore(oldestWaiting - settings.keepFor().toMillis());
    }
    return labelled;
  }

  private boolean decide(Observation packet, boolean lastChance, List<Observation> labelled) {
    Match match = index.match(packet);
    if (match.strength() == Strength.STRONG || (lastChance && match.strength() == Strength.WEAK)) {
      labelled.add(packet.labelled(match.className()));
      return leave(Outcome.LABELLED);
    }
    return lastChance
        && leave(match.strength() == Strength.DISPUTED ? Outcome.DISPUTED : Outcome.UNLABELLED);
  }

  private boolean leave(Outcome outcome) {
    outcomes[outcome.ordinal()]++;
    waiting--;
    return true;
  }

  public List<Label> labels() {
    return index.labels();
  }

  public List<Observation> waitingPackets() {
    return arrivals.stream().flatMap(arrival -> arrival.packets.stream()).toList();
  }

  public long count(Outcome outcome) {
    return outcomes[outcome.ordinal()];
  }

  public int waitingCount() {
    return waiting;
  }

  public int labelCount() {
    return index.size();
  }

  public long evictedLabels() {
    return index.evicted();
  }
}
