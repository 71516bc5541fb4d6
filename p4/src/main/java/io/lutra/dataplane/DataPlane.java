package io.lutra.dataplane;

import com.google.common.collect.Maps;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.model.Layout;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Headers;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.ModelTables;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableEntry;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The P4 program in Java: it decides from the entries written to it and nothing else. One thread at
 * a time may call {@link #process}, while any others read and write.
 */
public final class DataPlane {
  private final Pipeline pipeline;
  private final Map<String, Table> tables;
  private final CompiledTable<Optional<Live>> live;
  private final PlanStage plan;
  private final ModelStage[] models = new ModelStage[Layout.MAX_MODELS + 1];
  private final AtomicLongArray[] counters =
      Arrays.stream(Counter.values())
          .map(counter -> new AtomicLongArray(counter.size()))
          .toArray(AtomicLongArray[]::new);
  private final LongSupplier meterClockNanos;
  private volatile @Nullable TokenBucket meter;
  private volatile Mirroring.@Nullable Session session;

  private final SplittableRandom random;
  private final Headers headers = new Headers();
  private final Report report = new Report();
  private final Outcome outcome = new Outcome();
  private FeatureExtractor extractor;

  public DataPlane(Pipeline pipeline) {
    this(pipeline, new SplittableRandom().nextLong(), System::nanoTime);
  }

  /**
   * @param seed of the selector's and the sampler's draws
   * @param meterClockNanos real time, which the mirror's rate limit follows
   */
  public DataPlane(Pipeline pipeline, long seed, LongSupplier meterClockNanos) {
    this.pipeline = pipeline;
    this.meterClockNanos = meterClockNanos;
    random = new SplittableRandom(seed);
    extractor = newExtractor(pipeline);
    live = new CompiledTable<>(pipeline.live(), one -> one.stream().findFirst().map(Live::from));
    plan = new PlanStage(pipeline);
    var all = new ArrayList<>(plan.tables());
    all.add(live);
    for (ModelTables model : pipeline.models()) {
      models[model.id()] = ModelStage.of(model);
      all.addAll(models[model.id()].tables);
    }
    tables = Maps.uniqueIndex(all, table -> table.spec.name());
  }

  private static FeatureExtractor newExtractor(Pipeline pipeline) {
    return new FeatureExtractor(pipeline.layout().counters(), pipeline.layout().switchFeatures());
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  /**
   * Passes an Ethernet frame through the switch.
   *
   * @param timeNanos what the feature counters take for the time, such as a capture's
   * @return an object that the next call overwrites
   */
  public Outcome process(byte[] bytes, int offset, int length, long timeNanos) {
    HeaderParser.parse(bytes, offset, length, headers);
    int[] features = extractor.extract(headers, timeNanos);
    int draws = random.nextInt();
    Live serving;
    int sampleShift;
    // A real packet is through in microseconds, but this thread can be paused for long enough
    // that its bank is retired and refilled. It then starts again, as if it had arrived later.
    do {
      serving = live.view(0).orElse(null);
      sampleShift = decide(serving, features, draws);
      VarHandle.acquireFence();
    } while (isReplaced(serving));

    count(Counter.VERDICTS, Counter.verdictIndex(outcome.model, outcome.verdict));
    if (features[Feature.FLOW_PACKETS.ordinal()] == 1) {
      count(Counter.NEW_FLOWS, 0);
    }
    if (outcome.action == Policy.Action.DROP) {
      count(Counter.DROPPED, 0);
    }
    outcome.mirrorLength = 0;
    if (sampleShift != Rules.MISS) {
      mirror(bytes, offset, length, features, sampleShift);
    }
    return outcome;
  }

  @SuppressWarnings("ReferenceEquality") // An equal entry may have been written twice since.
  private boolean isReplaced(@Nullable Live serving) {
    return live.view(0).orElse(null) != serving;
  }

  private int decide(@Nullable Live serving, int[] features, int draws) {
    outcome.verdict = 0;
    outcome.action = Policy.Action.FORWARD;
    if (serving == null) {
      outcome.model = Report.UNINSPECTED;
      outcome.version = 0;
      return Rules.MISS;
    }
    int bank = serving.planBank();
    outcome.version = serving.version();
    outcome.model = plan.select(bank, draws >>> Shares.DRAW_BITS);
    if (outcome.model != Report.UNINSPECTED) {
      outcome.verdict = models[outcome.model].classify(features, serving.modelBank());
      Policy.Action action = plan.action(bank, outcome.model, outcome.verdict, headers, features);
      if (action != Policy.Action.DROP || serving.dropping()) {
        outcome.action = action;
      }
    }
    return plan.sample(bank, outcome.verdict, draws & (Shares.TOTAL - 1));
  }

  private void mirror(byte[] bytes, int offset, int length, int[] features, int sampleShift) {
    TokenBucket bucket = meter;
    Mirroring.Session target = session;
    if (bucket != null && !bucket.take(meterClockNanos.getAsLong())) {
      count(Counter.MIRROR_LIMITED, 0);
    } else if (target != null) {
      report.sampleShift = sampleShift;
      report.model = outcome.model;
      report.verdict = outcome.verdict;
      report.version = outcome.version;
      System.arraycopy(features, 0, report.features, 0, features.length);
      report.write(outcome.mirror, 0);
      int whole = Math.min(Mirroring.MAX_BYTES, Report.BYTES + length);
      System.arraycopy(bytes, offset, outcome.mirror, Report.BYTES, whole - Report.BYTES);
      outcome.mirrorLength = target.maxBytes() > 0 ? Math.min(whole, target.maxBytes()) : whole;
    }
  }

  private void count(Counter counter, int index) {
    AtomicLongArray cells = counters[counter.ordinal()];
    cells.setOpaque(index, cells.getPlain(index) + 1);
  }

  /** Empties the feature counters, as between two captures. Call it on the packets' thread. */
  public void resetFeatures() {
    extractor = newExtractor(pipeline);
  }

  public WriteResult insert(TableEntry entry) {
    Table table = tables.get(entry.table());
    return table != null && table.spec.accepts(entry) ? table.insert(entry) : WriteResult.INVALID;
  }

  public WriteResult modify(TableEntry entry) {
    Table table = tables.get(entry.table());
    return table != null && table.spec.accepts(entry) ? table.modify(entry) : WriteResult.INVALID;
  }

  public WriteResult delete(TableEntry.Key key) {
    Table table = tables.get(key.table());
    return table != null && table.spec.accepts(key) ? table.delete(key) : WriteResult.INVALID;
  }

  /** The entries of one of the pipeline's tables, in both banks. */
  public List<TableEntry> read(String table) {
    return table(table).read();
  }

  public int entryCount(String table) {
    return table(table).size();
  }

  private Table table(String name) {
    Table table = tables.get(name);
    if (table == null) {
      throw new IllegalArgumentException("the program has no table " + name);
    }
    return table;
  }

  /** Packet counts by index. {@code Counter.summarise(plane::cells)} gives them meaning. */
  public long[] cells(Counter counter) {
    return IntStream.range(0, counter.size()).mapToLong(counters[counter.ordinal()]::get).toArray();
  }

  public Optional<Mirroring.Limit> mirrorLimit() {
    return Optional.ofNullable(meter).map(bucket -> bucket.limit);
  }

  /** Sets the meter, or with null lets every sampled packet through. */
  public void setMirrorLimit(Mirroring.@Nullable Limit limit) {
    meter = limit == null ? null : new TokenBucket(limit, meterClockNanos.getAsLong());
  }

  public Optional<Mirroring.Session> mirrorSession() {
    return Optional.ofNullable(session);
  }

  /** Sets session {@link Mirroring#SESSION_ID}. With null, as at first, nothing is mirrored. */
  public void setMirrorSession(Mirroring.@Nullable Session session) {
    this.session = session;
  }
}
