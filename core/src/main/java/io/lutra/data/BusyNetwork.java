package io.lutra.data;

import io.lutra.capture.CaptureReader;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.packet.Headers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Replays a manifest's captures through a switch's counters under conditions that quiet captures
 * lack. Only real packets are given out, as rows that the next one overwrites; the added traffic
 * just fills the counters.
 */
public final class BusyNetwork {
  /** More than an 8-bit counter holds. */
  private static final int BULK_REPEATS = 300;

  /** Load is added to about this many epochs, as adding it to all would take hours. */
  private static final int LOADED_EPOCHS = 300;

  private static final int BACKGROUND_HOSTS = 1 << 17;
  private static final int TCP = 6;
  private static final int SYN_RST_FIN = 0x07;

  private record Packet(Headers headers, long timeNanos, int label) {}

  private record Address(long high, long low) {}

  private final CounterSettings counters;
  private final Set<Feature> features;

  /** For each capture, its packets in runs that share an epoch. */
  private final List<List<List<Packet>>> captures = new ArrayList<>();

  public BusyNetwork(Manifest manifest, Layout layout) {
    counters = layout.counters();
    features = layout.switchFeatures();
    for (Manifest.Capture capture : manifest.captures()) {
      List<List<Packet>> epochs = new ArrayList<>();
      CaptureReader.forEach(
          capture.file(),
          frame -> {
            if (epochs.isEmpty()
                || startOf(epochs.get(epochs.size() - 1)) != startOf(frame.timeNanos)) {
              epochs.add(new ArrayList<>());
            }
            int label = manifest.classes().indexOf(capture.labelOf(frame.number));
            epochs
                .get(epochs.size() - 1)
                .add(new Packet(copyOf(frame.headers), frame.timeNanos, label));
          });
      captures.add(epochs);
    }
  }

  /**
   * Every benign capture during every attack that has one victim, with all its packets sent there.
   */
  public void benignToVictims(Consumer<Dataset.Row> rows) {
    for (List<List<Packet>> attack : captures) {
      List<List<Packet>> active = attack.stream().filter(epoch -> !isBenign(epoch)).toList();
      victimOf(active)
          .ifPresent(
              victim -> benignCaptures().forEach(benign -> mix(benign, active, victim, rows)));
    }
  }

  /**
   * Every benign TCP segment that neither opens nor closes a connection, sent hundreds of times.
   */
  public void bulkTransfers(Consumer<Dataset.Row> rows) {
    for (List<List<Packet>> benign : benignCaptures()) {
      FeatureExtractor extractor = newExtractor();
      for (Packet packet : benign.stream().flatMap(List::stream).toList()) {
        Headers headers = packet.headers();
        int[] values = extractor.extract(headers, packet.timeNanos());
        if (headers.protocol == TCP && (headers.tcpFlags & SYN_RST_FIN) == 0) {
          for (int repeat = 0; repeat < BULK_REPEATS; repeat++) {
            rows.accept(new Dataset.Row(values, Catalogue.NORMAL_ID, 1, 0));
            values = extractor.extract(headers, packet.timeNanos());
          }
        }
      }
    }
  }

  /**
   * The captures amid made-up one-packet flows between random hosts. The same weighted sample of
   * epochs is given out at every rate.
   */
  public void underLoad(double flowsPerSecond, Consumer<Dataset.Row> rows) {
    double packetsASample =
        captures.stream().flatMap(List::stream).mapToInt(List::size).sum() / (double) LOADED_EPOCHS;
    var choice = new SplittableRandom(1);
    var random = new SplittableRandom(2);
    for (List<List<Packet>> capture : captures) {
      FeatureExtractor extractor = newExtractor();
      for (List<Packet> epoch : capture) {
        double chance = Math.min(1, epoch.size() / packetsASample);
        boolean sampled = choice.nextDouble() < chance;
        long added = 0;
        for (Packet packet : epoch) {
          long due = sampled ? (long) (flowsPerSecond * offsetOf(packet) / 1e9) : 0;
          addFlows(due - added, extractor, packet.timeNanos(), random);
          added = Math.max(added, due);
          int[] values = extractor.extract(packet.headers(), packet.timeNanos());
          if (sampled) {
            rows.accept(new Dataset.Row(values, packet.label(), 1 / chance, 0));
          }
        }
      }
    }
  }

  private static void addFlows(
      long count, FeatureExtractor extractor, long timeNanos, SplittableRandom random) {
    var headers = new Headers();
    headers.addressed = true;
    headers.protocol = TCP;
    headers.destinationPort = 443;
    for (long flow = 0; flow < count; flow++) {
      // Multiplying by an odd number scatters the hosts over the address space.
      headers.sourceLow = Integer.toUnsignedLong(random.nextInt(BACKGROUND_HOSTS) * 0x9E3779B1);
      headers.destinationLow =
          Integer.toUnsignedLong(random.nextInt(BACKGROUND_HOSTS) * 0x85EBCA6B);
      headers.sourcePort = random.nextInt(1024, 65_536);
      extractor.extract(headers, timeNanos);
    }
  }

  /** The attack repeats for as long as the benign capture lasts. */
  private void mix(
      List<List<Packet>> benign,
      List<List<Packet>> attack,
      Address victim,
      Consumer<Dataset.Row> rows) {
    FeatureExtractor extractor = newExtractor();
    for (int i = 0; i < benign.size(); i++) {
      List<Packet> hostile = attack.get(i % attack.size());
      int next = 0;
      for (Packet packet : benign.get(i)) {
        for (; next < hostile.size() && offsetOf(hostile.get(next)) <= offsetOf(packet); next++) {
          extractor.extract(hostile.get(next).headers(), packet.timeNanos());
        }
        Headers redirected = copyOf(packet.headers());
        redirected.destinationHigh = victim.high();
        redirected.destinationLow = victim.low();
        rows.accept(
            new Dataset.Row(
                extractor.extract(redirected, packet.timeNanos()), Catalogue.NORMAL_ID, 1, 0));
      }
    }
  }

  /** The destination of most of an attack's packets, if there is one. */
  private static Optional<Address> victimOf(List<List<Packet>> attack) {
    Map<Address, Long> counts =
        attack.stream()
            .flatMap(List::stream)
            .filter(packet -> packet.label() != Catalogue.NORMAL_ID)
            .map(
                packet ->
                    new Address(packet.headers().destinationHigh, packet.headers().destinationLow))
            .collect(Collectors.groupingBy(address -> address, Collectors.counting()));
    long total = counts.values().stream().mapToLong(count -> count).sum();
    return counts.entrySet().stream()
        .filter(entry -> 2 * entry.getValue() > total)
        .map(Map.Entry::getKey)
        .findAny();
  }

  private List<List<List<Packet>>> benignCaptures() {
    return captures.stream()
        .filter(epochs -> epochs.stream().allMatch(BusyNetwork::isBenign))
        .toList();
  }

  private static boolean isBenign(List<Packet> epoch) {
    return epoch.stream().allMatch(packet -> packet.label() == Catalogue.NORMAL_ID);
  }

  private static Headers copyOf(Headers headers) {
    var copy = new Headers();
    copy.etherType = headers.etherType;
    copy.ipLength = headers.ipLength;
    copy.protocol = headers.protocol;
    copy.ttl = headers.ttl;
    copy.sourcePort = headers.sourcePort;
    copy.destinationPort = headers.destinationPort;
    copy.tcpFlags = headers.tcpFlags;
    copy.tcpWindow = headers.tcpWindow;
    copy.sourceHigh = headers.sourceHigh;
    copy.sourceLow = headers.sourceLow;
    copy.destinationHigh = headers.destinationHigh;
    copy.destinationLow = headers.destinationLow;
    copy.addressed = headers.addressed;
    copy.arpRequest = headers.arpRequest;
    return copy;
  }

  private FeatureExtractor newExtractor() {
    return new FeatureExtractor(counters, features);
  }

  private long startOf(List<Packet> epoch) {
    return startOf(epoch.get(0).timeNanos());
  }

  private long startOf(long timeNanos) {
    return timeNanos >>> counters.epochBits() << counters.epochBits();
  }

  private long offsetOf(Packet packet) {
    return packet.timeNanos() - startOf(packet.timeNanos());
  }
}
