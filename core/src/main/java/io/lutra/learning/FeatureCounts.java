package io.lutra.learning;

import io.lutra.feature.Feature;
import io.lutra.labels.Observation;
import java.util.Arrays;
import java.util.List;

/** A histogram of each feature over some packets, labelled or not, in buckets that double. */
public record FeatureCounts(long[][] buckets) {
  private static final int BUCKETS = 17;

  public static FeatureCounts of(List<Observation> packets) {
    long[][] buckets = new long[Feature.COUNT][BUCKETS];
    for (Observation packet : packets) {
      for (int feature = 0; feature < Feature.COUNT; feature++) {
        buckets[feature][bucket(packet.features()[feature])]++;
      }
    }
    return new FeatureCounts(buckets);
  }

  static int bucket(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value);
  }

  void add(FeatureCounts more) {
    for (int feature = 0; feature < Feature.COUNT; feature++) {
      for (int bucket = 0; bucket < BUCKETS; bucket++) {
        buckets[feature][bucket] += more.buckets[feature][bucket];
      }
    }
  }

  long packets() {
    return Arrays.stream(buckets[0]).sum();
  }

  /** The population stability index between the two histograms of one feature. */
  double shiftFrom(FeatureCounts reference, Feature feature) {
    double index = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      double now = share(feature, bucket);
      double before = reference.share(feature, bucket);
      index += (now - before) * Math.log(now / before);
    }
    return index;
  }

  /** Never zero, so that a few packets in an empty bucket are not an infinite shift. */
  private double share(Feature feature, int bucket) {
    return Math.max(1e-4, buckets[feature.ordinal()][bucket] / (double) packets());
  }
}
