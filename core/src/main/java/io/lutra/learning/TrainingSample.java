package io.lutra.learning;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.lutra.labels.Flow;
import io.lutra.labels.Observation;
import io.lutra.labels.Observations;
import io.lutra.learning.Reservoir.Kept;
import io.lutra.model.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The bounded sample that the job trains and gates on. Each class has room of its own, so an old
 * attack is displaced only by more of the same. A row is held out, or not, once and for all.
 */
public final class TrainingSample {
  static final int HOLD_OUT_ONE_IN = 5;

  /**
   * A flow that outlasts this many blocks counts as new, or a one-flow attack has only one side.
   */
  private static final int FLOW_BLOCKS = 12;

  private static final int MAX_TRACKED_FLOWS = 50_000;

  /** Beyond the model's own limit, so that mistyped names do not shut out a real class. */
  private static final int MAX_CLASS_NAMES = 2 * Layout.MAX_CLASSES;

  public record State(Observations training, Observations heldOut) {
    public static final State EMPTY =
        new State(new Observations(List.of()), new Observations(List.of()));
  }

  private final LearningSettings.Sample settings;
  private final Map<String, Reservoir> classes = new TreeMap<>();
  private final Map<Flow, Long> firstBlocks =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_TRACKED_FLOWS)
          .<Flow, Long>build()
          .asMap();
  private long added;
  private long refused;

  public TrainingSample(LearningSettings.Sample settings, State state) {
    this.settings = settings;
    state.training().rows().forEach(row -> keep(row, false));
    state.heldOut().rows().forEach(row -> keep(row, true));
  }

  public void add(Observation row) {
    long block = row.timeMillis() / settings.holdOutBlock().toMillis();
    long first =
        firstBlocks.merge(row.flow(), block, (was, now) -> now - was < FLOW_BLOCKS ? was : now);
    keep(row, first % HOLD_OUT_ONE_IN == 0);
  }

  private void keep(Observation row, boolean heldOut) {
    if (!classes.containsKey(row.label()) && !makeRoomForClass()) {
      refused++;
      return;
    }
    classes
        .computeIfAbsent(
            row.label(), name -> new Reservoir(settings.capacity(name), settings.maxSourceShare()))
        .add(new Kept(row, heldOut, priority(row), added++));
  }

  private boolean makeRoomForClass() {
    if (classes.size() < MAX_CLASS_NAMES) {
      return true;
    }
    Reservoir smallest =
        Collections.min(classes.values(), Comparator.comparingInt(Reservoir::size));
    if (smallest.size() >= settings.minRowsPerClass()) {
      return false;
    }
    refused += smallest.size();
    return classes.values().remove(smallest);
  }

  /**
   * The log of the row's weight by age, plus Gumbel noise: keeping the highest is sampling by that
   * weight. The noise is a hash of the row, so a restored sample ranks its rows as before.
   */
  private double priority(Observation row) {
    long seed =
        (row.timeMillis() * 31 + row.flow().hashCode()) * 31 + Arrays.hashCode(row.features());
    double uniform = ((Hashing.murmur3_128().hashLong(seed).asLong() >>> 12) + 0.5) / (1L << 52);
    return Math.log(2) * row.timeMillis() / settings.halfLife().toMillis()
        - Math.log(-Math.log(uniform));
  }

  public State state() {
    List<Observation> training = new ArrayList<>();
    List<Observation> heldOut = new ArrayList<>();
    classes
        .values()
        .forEach(
            of -> of.rows().forEach(kept -> (kept.heldOut() ? heldOut : training).add(kept.row())));
    return new State(new Observations(training), new Observations(heldOut));
  }

  public Map<String, Integer> rowsByClass() {
    return ImmutableMap.copyOf(Maps.transformValues(classes, Reservoir::size));
  }

  /** Rows ever offered to a class, whether or not they were kept. */
  public long added() {
    return added;
  }

  /** Rows lost because there were too many class names. */
  public long refused() {
    return refused;
  }
}
