package io.lutra.training;

import io.lutra.feature.Feature;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which of a packet's values are names, and which details only identify one recording. */
final class TrafficPriors {
  static final int FIRST_HIGH_PORT = 1024;
  private static final int LONGEST_EXACT_LENGTH = 128;
  private static final int LEAST_BLURRED = 8;
  private static final Set<Feature> UNORDERED =
      EnumSet.of(
          Feature.ETHER_TYPE,
          Feature.PROTOCOL,
          Feature.SRC_PORT,
          Feature.DST_PORT,
          Feature.TCP_FLAGS);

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
