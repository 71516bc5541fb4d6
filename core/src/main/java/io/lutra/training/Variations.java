package io.lutra.training;

import static io.lutra.feature.Feature.ARP_REQUESTS;
import static io.lutra.feature.Feature.DST_NEW_FLOWS;
import static io.lutra.feature.Feature.DST_PORT;
import static io.lutra.feature.Feature.FLOW_PACKETS;
import static io.lutra.feature.Feature.IP_LENGTH;
import static io.lutra.feature.Feature.PAIR_NEW_FLOWS;
import static io.lutra.feature.Feature.PROTOCOL;
import static io.lutra.feature.Feature.SRC_NEW_FLOWS;
import static io.lutra.feature.Feature.SRC_PORT;
import static io.lutra.feature.Feature.TCP_FLAGS;
import static io.lutra.model.Catalogue.NORMAL_ID;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.training.Examples.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * Copies of real packets as other networks would show them. Without them a model learns the files:
 * that a host with a high count is always under attack or attacking, and that whatever it has never
 * seen belongs to the nearest attack.
 */
final class Variations {
  private static final int DRAWN_ROWS = 30_000;
  private static final int SYN = 0x02;
  private static final int RST = 0x04;
  private static final int ACK = 0x10;
  private static final int TCP_HEADERS = 40;
  private static final int MOST_OPTION_WORDS = 6;
  private static final int FLOOD_FLOWS = 16;
  private static final int MOST_SPEED_UP = 16;

  /** A host may ask for an absent neighbour once a second (RFC 1122), all through a slow epoch. */
  private static final int MOST_ARP_RETRIES = (1 << CounterSettings.SLOW_EPOCH_BITS) + 2;

  private static final List<Feature> NEW_FLOWS =
      List.of(SRC_NEW_FLOWS, DST_NEW_FLOWS, PAIR_NEW_FLOWS);
  private static final List<Feature> SIGNATURE = List.of(TCP_FLAGS, IP_LENGTH, DST_PORT);

  /** A copy of a row's values, by feature. A feature that the model does not read is zero. */
  private final class Packet {
    final int[] values;

    Packet(Example row) {
      values = row.values().clone();
    }

    int get(Feature feature) {
      int at = positions[feature.ordinal()];
      return at < 0 ? 0 : values[at];
    }

    /** A zero stays, since it means that the packet has no such field. */
    void change(Feature feature, IntUnaryOperator change) {
      if (get(feature) != 0) {
        values[positions[feature.ordinal()]] =
            Math.min(feature.maxValue(), change.applyAsInt(get(feature)));
      }
    }

    void set(Feature feature, int value) {
      change(feature, old -> value);
    }

    void add(Feature feature, int amount) {
      change(feature, old -> old + amount);
    }

    void addNewFlows(int flows) {
      NEW_FLOWS.forEach(counter -> add(counter, flows));
    }

    void swap(Feature one, Feature other) {
      int first = get(one);
      int second = get(other);
      if (first != 0 && second != 0) {
        set(one, second);
        set(other, first);
      }
    }

    boolean isFlood() {
      return get(DST_NEW_FLOWS) >= FLOOD_FLOWS;
    }
  }

  private final int[] positions;
  private final SplittableRandom random;
  private final List<Example> rows = new ArrayList<>();

  private Variations(List<String> columns, SplittableRandom random) {
    this.positions = Feature.COLUMNS.stream().mapToInt(columns::indexOf).toArray();
    this.random = random;
  }

  /**
   * The examples and their variations.
   *
   * @param weight that of a variation, against 1 for its real row
   */
  static Examples addTo(Examples real, double weight, SplittableRandom random) {
    if (weight == 0 || real.features().stream().noneMatch(Feature.COLUMNS::contains)) {
      return real;
    }
    var variations = new Variations(real.features(), random);
    variations.rows.addAll(real.rows());
    List<Example> drawn = new Sampler(real, random).draw(DRAWN_ROWS).rows();
    double meanWeight = Arrays.stream(real.classWeights()).sum() / DRAWN_ROWS;
    for (Example row : drawn) {
      if (row.label() == NORMAL_ID) {
        variations.varyBenign(row, weight * row.weight());
        variations.addArpRetry(row, weight * row.weight());
      } else {
        variations.varyAttack(row, weight * row.weight());
        variations.addLookAlike(row, weight * row.weight());
        variations.addNearMiss(row, drawn.get(random.nextInt(DRAWN_ROWS)), weight * meanWeight);
      }
    }
    return real.with(variations.rows);
  }

  private void varyBenign(Example row, double weight) {
    var packet = new Packet(row);
    // A client of a popular or flooded host, a busy host, a bulk transfer, or another service.
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> packet.add(DST_NEW_FLOWS, large());
      case 3 -> packet.add(SRC_NEW_FLOWS, large());
      case 4 -> packet.add(FLOW_PACKETS, large());
      case 5 -> packet.set(DST_PORT, anyPort());
      case 6 -> packet.set(SRC_PORT, anyPort());
      case 7 -> addBackgroundLoad(packet);
      case 8 -> packet.addNewFlows(packet.get(ARP_REQUESTS) > 0 ? 0 : upTo(FLOOD_FLOWS));
      default -> asAnotherClient(packet);
    }
    rows.add(new Example(packet.values, NORMAL_ID, weight));
  }

  /** A host that joins a network asks a few times, and one whose neighbour is down goes on. */
  private void addArpRetry(Example row, double weight) {
    var request = new Packet(row);
    if (request.get(ARP_REQUESTS) == 0) {
      return;
    }
    if (random.nextInt(5) == 0) {
      request.add(ARP_REQUESTS, random.nextInt(1, 4));
      request.add(SRC_NEW_FLOWS, random.nextInt(3));
    } else {
      request.set(ARP_REQUESTS, random.nextInt(4, MOST_ARP_RETRIES + 1));
      request.set(SRC_NEW_FLOWS, 1);
    }
    rows.add(new Example(request.values, NORMAL_ID, weight));
  }

  /** One that opens a few connections at once, perhaps with other TCP options or payloads. */
  private void asAnotherClient(Packet packet) {
    packet.addNewFlows(random.nextInt(3));
    if (random.nextBoolean()) {
      // Every TCP stack puts at least one option in a SYN.
      int fewestOptions = packet.get(TCP_FLAGS) == SYN ? 1 : 0;
      boolean hasPayload = packet.get(IP_LENGTH) > TCP_HEADERS + 4 * MOST_OPTION_WORDS;
      packet.set(
          IP_LENGTH,
          TCP_HEADERS
              + (hasPayload ? large() : 4 * random.nextInt(fewestOptions, MOST_OPTION_WORDS + 1)));
    }
  }

  private void varyAttack(Example row, double weight) {
    var packet = new Packet(row);
    if (packet.isFlood() && random.nextBoolean()) {
      packet.set(DST_PORT, anyPort());
    } else {
      addBackgroundLoad(packet);
    }
    if (packet.isFlood() && random.nextBoolean()) {
      speedUp(packet);
    }
    rows.add(new Example(packet.values, row.label(), weight));
  }

  /** A faster flood is no less a flood. Only the counters that it already drives go up. */
  private void speedUp(Packet flood) {
    int pace = upTo(MOST_SPEED_UP);
    for (Feature counter : NEW_FLOWS) {
      flood.change(counter, flows -> flows >= FLOOD_FLOWS / 2 ? flows * pace : flows);
    }
  }

  /** The benign packet that comes with a flood's, which a capture of the attack alone lacks. */
  private void addLookAlike(Example attack, double weight) {
    var packet = new Packet(attack);
    if (!packet.isFlood()) {
      return;
    }
    if ((packet.get(TCP_FLAGS) & ACK) != 0) {
      asQuietClient(packet);
      rows.add(new Example(packet.values, NORMAL_ID, weight));
    } else if (packet.get(TCP_FLAGS) == SYN) {
      asVictimsReply(packet);
      rows.add(new Example(packet.values, NORMAL_ID, weight));
    }
  }

  /** Within a connection, a flood's segment is any client's. Only its company gives it away. */
  private void asQuietClient(Packet segment) {
    int flows = random.nextInt(1, 3);
    segment.set(PAIR_NEW_FLOWS, flows);
    segment.set(DST_NEW_FLOWS, flows);
    segment.set(SRC_NEW_FLOWS, flows + (int) random.nextExponential());
    segment.add(FLOW_PACKETS, (int) random.nextExponential());
  }

  private void asVictimsReply(Packet syn) {
    syn.swap(SRC_PORT, DST_PORT);
    syn.swap(SRC_NEW_FLOWS, DST_NEW_FLOWS);
    boolean portIsOpen = random.nextBoolean();
    syn.set(TCP_FLAGS, ACK | (portIsOpen ? SYN : RST));
    syn.change(IP_LENGTH, length -> portIsOpen ? Math.max(length, TCP_HEADERS + 4) : TCP_HEADERS);
  }

  /**
   * A benign packet with part of an attack's signature. These fence the attack in, so that a quiet
   * packet gets its class only where the data shows it.
   */
  private void addNearMiss(Example attackRow, Example other, double weight) {
    var attack = new Packet(attackRow);
    var packet = new Packet(other);
    if (other.label() != NORMAL_ID
        || packet.isFlood()
        || attack.get(PROTOCOL) == 0
        || packet.get(PROTOCOL) != attack.get(PROTOCOL)) {
      return;
    }
    for (Feature field : List.of(TCP_FLAGS, IP_LENGTH, SRC_PORT, DST_PORT)) {
      if (random.nextBoolean()) {
        packet.set(field, attack.get(field));
      }
    }
    if (random.nextBoolean()) {
      packet.addNewFlows(random.nextInt(FLOOD_FLOWS / 2));
    }
    boolean bareSyn = packet.get(TCP_FLAGS) == SYN && packet.get(IP_LENGTH) == TCP_HEADERS;
    if (!bareSyn && SIGNATURE.stream().anyMatch(field -> packet.get(field) != attack.get(field))) {
      rows.add(new Example(packet.values, NORMAL_ID, weight));
    }
  }

  /** Other hosts' flows share the hashed slots. */
  private void addBackgroundLoad(Packet packet) {
    packet.add(FLOW_PACKETS, (int) random.nextExponential());
    NEW_FLOWS.forEach(counter -> packet.add(counter, (int) random.nextExponential()));
  }

  /** Often enough to saturate a counter. */
  private int large() {
    return upTo(1024);
  }

  /** From 2, and as likely in each power of two. */
  private int upTo(int limit) {
    return (int) Math.exp(random.nextDouble(Math.log(2), Math.log(limit)));
  }

  private int anyPort() {
    return random.nextInt(1, TrafficPriors.FIRST_HIGH_PORT * 3 / 2);
  }
}
