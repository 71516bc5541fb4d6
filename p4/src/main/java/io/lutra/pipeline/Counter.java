package io.lutra.pipeline;

import io.lutra.fleet.SwitchCounters;
import io.lutra.model.Layout;
import java.util.ArrayList;
import java.util.function.Function;

/** The program's indexed counters, all of packets. They are the same for every layout. */
public enum Counter {
  /** Every packet, at its model id followed by its class id. */
  VERDICTS("verdicts", (Layout.MAX_MODELS + 1) * Layout.MAX_CLASSES),
  NEW_FLOWS("new_flows", 1),
  DROPPED("dropped", 1),
  MIRROR_LIMITED("mirror_limited", 1);

  private final String p4Name;
  private final int size;

  Counter(String name, int size) {
    this.p4Name = Pipeline.PREFIX + name;
    this.size = size;
  }

  public String p4Name() {
    return p4Name;
  }

  public int size() {
    return size;
  }

  public static int verdictIndex(int model, int verdict) {
    return model << Layout.CLASS_BITS | verdict;
  }

  /** Gives meaning to raw cells: for each counter, {@link #size} packet counts by index. */
  public static SwitchCounters summarise(Function<Counter, long[]> cells) {
    long[] verdicts = cells.apply(VERDICTS);
    var counted = new ArrayList<SwitchCounters.Cell>();
    for (int i = 0; i < verdicts.length; i++) {
      if (verdicts[i] != 0) {
        counted.add(
            new SwitchCounters.Cell(i / Layout.MAX_CLASSES, i % Layout.MAX_CLASSES, verdicts[i]));
      }
    }
    return new SwitchCounters(
        counted,
        cells.apply(NEW_FLOWS)[0],
        cells.apply(DROPPED)[0],
        cells.apply(MIRROR_LIMITED)[0]);
  }
}
