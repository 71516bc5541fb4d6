package io.lutra.training;

import io.lutra.data.Dataset;
import io.lutra.feature.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Rows like the job's sample, whose classes' weights differ by orders of magnitude. */
final class MadeUpTraffic {
  private static final int ROWS_A_CLASS = 1500;

  private MadeUpTraffic() {}

  /** A class that is not "normal", "flood", "scan" or "reflection" gets no rows. */
  static Dataset of(long seed, String... classes) {
    var random = new Random(seed);
    List<Dataset.Row> rows = new ArrayList<>();
    for (int label = 0; label < classes.length; label++) {
      for (int i = 0; i < ROWS_A_CLASS; i++) {
        int[] values = benign(random);
        double weight = turnInto(classes[label], values, random);
        if (weight > 0) {
          rows.add(new Dataset.Row(values, label, weight, random.nextInt(256)));
        }
      }
    }
    return new Dataset(Feature.COLUMNS, List.of(classes), rows);
  }

  private static int[] benign(Random random) {
    int[] values = new int[Feature.COUNT];
    boolean tcp = random.nextInt(4) > 0;
    int flags = tcp ? new int[] {2, 16, 16, 17, 18, 24}[random.nextInt(6)] : 0;
    boolean request = random.nextBoolean();
    set(values, Feature.PROTOCOL, tcp ? 6 : 17);
    set(values, Feature.TCP_FLAGS, flags);
    set(
        values,
        Feature.IP_LENGTH,
        flags == 24 ? 60 + random.nextInt(1400) : tcp ? 60 : 60 + random.nextInt(200));
    set(values, request ? Feature.DST_PORT : Feature.SRC_PORT, tcp ? 443 : 53);
    set(values, request ? Feature.SRC_PORT : Feature.DST_PORT, 30_000 + random.nextInt(30_000));
    set(values, Feature.FLOW_PACKETS, flags == 2 ? 1 : 1 + random.nextInt(40));
    set(values, Feature.SRC_NEW_FLOWS, 1 + random.nextInt(4));
    set(values, Feature.DST_NEW_FLOWS, 1 + random.nextInt(4));
    return values;
  }

  private static double turnInto(String name, int[] values, Random random) {
    int many = 20 + random.nextInt(236);
    if (name.equals("normal")) {
      return 1000;
    }
    set(values, Feature.FLOW_PACKETS, 1);
    if (name.equals("reflection")) {
      set(values, Feature.PROTOCOL, 17);
      set(values, Feature.TCP_FLAGS, 0);
      set(values, Feature.SRC_PORT, 123);
      set(values, Feature.IP_LENGTH, 468);
      set(values, Feature.DST_NEW_FLOWS, many);
      return 1;
    }
    set(values, Feature.PROTOCOL, 6);
    set(values, Feature.TCP_FLAGS, 2);
    set(values, Feature.IP_LENGTH, 40);
    set(values, name.equals("scan") ? Feature.SRC_NEW_FLOWS : Feature.DST_NEW_FLOWS, many);
    return name.equals("flood") ? 300 : name.equals("scan") ? 10 : 0;
  }

  private static void set(int[] values, Feature feature, int value) {
    values[feature.ordinal()] = value;
  }
}
