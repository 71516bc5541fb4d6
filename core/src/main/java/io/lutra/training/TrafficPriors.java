package io.lutra.training;

import io.lutra.feature.Feature;
import io.lutra.model.Catalogue;
import io.lutra.training.Examples.Example;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * What is known about packets that a few captures cannot teach. Without it a model learns the
 * files: their port numbers, and that a host with a high count is always under attack or attacking.
 */
final class TrafficPriors {
  private static final int FIRST_HIGH_PORT = 1024;
  private static final int LONGEST_EXACT_LENGTH = 128;
  private static final int LEAST_BLURRED = 8;
  private static final int SYN = 0x02;
  private static final int ACK = 0x10;
  private static final int TCP_HEADERS = 40;
  private static final int MOST_OPTION_WORDS = 6;
  private static final int FLOOD_FLOWS = 16;
  private static final int VARIED_ROWS = 30_000;
  private static final Set<Feature> UNORDERED =
      EnumSet.of(
          Feature.ETHER_TYPE,
          Feature.PROTOCOL,
          Feature.SRC_PORT,
          Feature.DST_PORT,
          Feature.TCP_FLAGS);
  private static final List<Feature> NEW_FLOW_COUNTS =
      List.of(Feature.SRC_NEW_FLOWS, Feature.DST_NEW_FLOWS, Feature.PAIR_NEW_FLOWS);

  private final List<Optional<Feature>> features;

  TrafficPriors(List<String> columns) {
    features = columns.stream().map(Feature::named).toList();
  }

  static boolean isUnordered(String column) {
    return Feature.named(column).filter(UNORDERED::contains).isPresent();
  }

  /** Whether a blurred value stands for every higher one too. */
  static boolean isOpenEnded(String column, int value) {
    return Feature.named(column)
        .filter(feature -> blur(feature, feature.maxValue()) == value)
        .isPresent();
  }

  /** Rounds away what only identifies one run: high ports, and the low bits of large numbers. */
  int[] blurred(int[] values) {
    int[] blurred = values.clone();
    for (int i = 0; i < values.length; i++) {
      if (features.get(i).isPresent()) {
        blurred[i] = blur(features.get(i).get(), values[i]);
      }
    }
    return blurred;
  }

  /** The examples, and copies of them as a busier network would show them. */
  Examples withVariations(Examples examples, double weight, SplittableRandom random) {
    if (weight == 0 || features.stream().allMatch(Optional::isEmpty)) {
      return examples;
    }
    List<Example> rows = new ArrayList<>(examples.rows());
    for (Example row : new Sampler(examples, random).draw(VARIED_ROWS).rows()) {
      int[] values = row.values().clone();
      int label = row.label();
      if (label == Catalogue.NORMAL_ID) {
        varyBenign(values, random);
      } else if (isFlood(values)
          && (valueOf(values, Feature.TCP_FLAGS) & ACK) != 0
          && random.nextInt(3) == 0) {
        // Within a connection, a flood's segment is any client's. Only its company gives it away.
        calm(values, random);
        label = Catalogue.NORMAL_ID;
      } else {
        varyAttack(values, random);
      }
      rows.add(new Example(values, label, row.weight() * weight));
    }
    return examples.with(rows).mapped(this::blurred);
  }

  private void varyBenign(int[] values, SplittableRandom random) {
    // A client of a popular or flooded host, a busy host, a bulk transfer, or another service.
    switch (random.nextInt(11)) {
      case 0, 1, 2 -> change(values, Feature.DST_NEW_FLOWS, count -> count + large(random));
      case 3 -> change(values, Feature.SRC_NEW_FLOWS, count -> count + large(random));
      case 4 -> change(values, Feature.FLOW_PACKETS, count -> count + large(random));
      case 5 -> change(values, Feature.DST_PORT, port -> anyPort(random));
      case 6 -> change(values, Feature.SRC_PORT, port -> anyPort(random));
      case 7 -> addBackgroundLoad(values, random);
      default -> asAnotherClient(values, random);
    }
  }

  /** One that opens a few connections at once, perhaps with other TCP options or payloads. */
  private void asAnotherClient(int[] values, SplittableRandom random) {
    int extra = random.nextInt(3);
    NEW_FLOW_COUNTS.forEach(counter -> change(values, counter, count -> count + extra));
    if (random.nextBoolean()) {
      // Every TCP stack puts at least one option in a SYN.
      int fewestOptions = valueOf(values, Feature.TCP_FLAGS) == SYN ? 1 : 0;
      change(
          values,
          Feature.IP_LENGTH,
          length ->
              TCP_HEADERS
                  + (length > TCP_HEADERS + 4 * MOST_OPTION_WORDS
                      ? large(random)
                      : 4 * random.nextInt(fewestOptions, MOST_OPTION_WORDS + 1)));
    }
  }

  private void varyAttack(int[] values, SplittableRandom random) {
    if (isFlood(values) && random.nextBoolean()) {
      change(values, Feature.DST_PORT, port -> anyPort(random));
    } else {
      addBackgroundLoad(values, random);
    }
  }

  private boolean isFlood(int[] values) {
    return valueOf(values, Feature.DST_NEW_FLOWS) >= FLOOD_FLOWS;
  }

  private void calm(int[] values, SplittableRandom random) {
    change(values, Feature.SRC_NEW_FLOWS, count -> random.nextInt(1, 6));
    change(values, Feature.DST_NEW_FLOWS, count -> random.nextInt(1, 3));
    change(values, Feature.PAIR_NEW_FLOWS, count -> 1);
  }

  /** Other hosts' flows share the hashed slots. */
  private void addBackgroundLoad(int[] values, SplittableRandom random) {
    IntUnaryOperator collide = count -> count + (int) random.nextExponential();
    change(values, Feature.FLOW_PACKETS, collide);
    NEW_FLOW_COUNTS.forEach(counter -> change(values, counter, collide));
  }

  private int valueOf(int[] values, Feature feature) {
    int at = features.indexOf(Optional.of(feature));
    return at < 0 ? 0 : values[at];
  }

  /** A zero stays, since it means that the packet has no such field. */
  private void change(int[] values, Feature feature, IntUnaryOperator change) {
    int at = features.indexOf(Optional.of(feature));
    if (at >= 0 && values[at] != 0) {
      values[at] = Math.min(feature.maxValue(), change.applyAsInt(values[at]));
    }
  }

  /** As likely in each power of two, and often enough to saturate a counter. */
  private static int large(SplittableRandom random) {
    return (int) Math.pow(2, random.nextDouble(1, 10));
  }

  private static int anyPort(SplittableRandom random) {
    return random.nextInt(1, FIRST_HIGH_PORT * 3 / 2);
  }

  private static int blur(Feature feature, int value) {
    if (feature == Feature.SRC_PORT || feature == Feature.DST_PORT) {
      return Math.min(value, FIRST_HIGH_PORT);
    }
    boolean exact =
        value < LEAST_BLURRED
            || UNORDERED.contains(feature)
            || (feature == Feature.IP_LENGTH && value <= LONGEST_EXACT_LENGTH);
    return exact ? value : value & -Math.max(1, Integer.highestOneBit(value) >> 1);
  }
}
