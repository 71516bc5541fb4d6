package io.lutra.job;

import io.lutra.config.JobConfig;
import io.lutra.job.ingest.Admission;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Outgoing;
import io.lutra.job.wire.Packed;
import io.lutra.job.wire.TickingOperator;
import io.lutra.kafka.Topic;
import io.lutra.messages.Envelopes;
import io.lutra.rates.Discard;
import io.lutra.rates.Origin;
import io.lutra.rates.RateWindows;
import io.lutra.rates.Sample;
import io.lutra.rates.SwitchRate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Turns each switch's samples into event-time windows. Its input is keyed by the sample's source.
 */
final class RatesOperator extends TickingOperator<Message>
    implements OneInputStreamOperator<Sample, Message> {
  private static final long serialVersionUID = 1L;
  private static final long TICK_MILLIS = 100;
  private static final String STATE_NAME = "windows";

  /**
   * @param ownMillis the latest time among the switch's own counters and packets
   * @param external whether gNMIc or goflow2 reports it
   */
  record Saved(RateWindows.State windows, long ownMillis, boolean external) {}

  private static final class Source {
    final RateWindows windows;
    long ownMillis;
    boolean external;

    Source(RateWindows windows) {
      this.windows = windows;
    }
  }

  private final Packed<JobConfig> packedConfig;
  private final boolean countsPackets;
  private transient JobConfig.Input input;
  private transient Admission admission;
  private transient Map<String, Source> sources;
  private transient ValueState<byte[]> state;
  private transient Map<Discard, Long> discards;
  private transient long watermarkMillis;
  private transient long watermarkRoseAtMillis;

  /**
   * @param countsPackets whether its samples are counts of frames, and not telemetry
   */
  RatesOperator(JobConfig config, boolean countsPackets) {
    this.packedConfig = Packed.of(JobConfig.class, config);
    this.countsPackets = countsPackets;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    JobConfig config = packedConfig.open();
    input = config.input();
    admission = new Admission(config, now());
    sources = new HashMap<>();
    discards = Map.of();
    state =
        context
            .getKeyedStateStore()
            .getState(
                new ValueStateDescriptor<>(STATE_NAME, BytePrimitiveArraySerializer.INSTANCE));
    try (Stream<String> names =
        this.<String>getKeyedStateBackend().getKeys(STATE_NAME, VoidNamespace.INSTANCE)) {
      for (String name : names.toList()) {
        setCurrentKey(name);
        Saved saved = Envelopes.read(state.value(), Saved.class);
        var source = new Source(new RateWindows(name, input.window(), saved.windows()));
        source.ownMillis = saved.ownMillis();
        source.external = saved.external();
        sources.put(name, source);
        admission.admits(name);
      }
    }
  }

  @Override
  public void open() {
    lutraMetrics().gauge("unlisted_switch_records", admission::refused);
    for (Discard reason : Discard.values()) {
      lutraMetrics()
          .addGroup("rates")
          .addGroup("reason", reason.name().toLowerCase(Locale.ROOT))
          .gauge("discarded", () -> discards.getOrDefault(reason, 0L));
    }
    tickEvery(TICK_MILLIS);
  }

  @Override
  public void processElement(StreamRecord<Sample> record) {
    Sample sample = record.getValue();
    if (!admission.admits(sample.source())) {
      return;
    }
    Source source =
        sources.computeIfAbsent(
            sample.source(),
            name -> new Source(new RateWindows(name, input.window(), RateWindows.State.EMPTY)));
    source.windows.add(sample);
    if (sample.origin() == Origin.GNMIC || sample.origin() == Origin.GOFLOW2) {
      source.external = true;
    } else {
      source.ownMillis = Math.max(source.ownMillis, sample.timeMillis());
    }
    close(source, now());
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    watermarkMillis = watermark.getTimestamp();
    watermarkRoseAtMillis = now();
    sources.values().forEach(source -> close(source, watermarkRoseAtMillis));
    super.processWatermark(watermark);
  }

  @Override
  protected void tick(long nowMillis) {
    for (String name : admission.forgetSilent(nowMillis)) {
      sources.remove(name);
      setCurrentKey(name);
      state.clear();
    }
    Map<Discard, Long> totals = new HashMap<>();
    for (Source source : sources.values()) {
      close(source, nowMillis);
      source.windows.discards().forEach((reason, count) -> totals.merge(reason, count, Long::sum));
    }
    discards = totals;
  }

  private void close(Source source, long nowMillis) {
    for (SwitchRate rate : source.windows.advanceTo(completeUntil(source, nowMillis))) {
      emit(new Message.Rate(rate));
      emit(Outgoing.TAG, Outgoing.of(Topic.RATES, rate.switchName(), rate));
    }
  }

  private long completeUntil(Source source, long nowMillis) {
    if (watermarkMillis == Long.MAX_VALUE) {
      return watermarkMillis;
    }
    // Reports that come every 10 s move the watermark as seldom, so the wall clock carries it on.
    if (source.external) {
      return watermarkMillis <= 0
          ? 0
          : Math.min(nowMillis, watermarkMillis + nowMillis - watermarkRoseAtMillis);
    }
    // A switch's own time bounds its windows. After an outage the first partition to resume moves
    // the watermark alone, and would make the others' backlog late.
    long ownMillis = source.ownMillis - input.outOfOrder().toMillis() - 1;
    // A counter is cumulative, so a straggler loses nothing, and no other switch need be awaited.
    return Math.max(0, countsPackets ? Math.min(ownMillis, watermarkMillis) : ownMillis);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    for (Map.Entry<String, Source> entry : sources.entrySet()) {
      Source source = entry.getValue();
      setCurrentKey(entry.getKey());
      state.update(
          Envelopes.write(new Saved(source.windows.state(), source.ownMillis, source.external)));
    }
  }
}
