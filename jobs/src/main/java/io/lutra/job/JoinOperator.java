package io.lutra.job;

import com.google.common.collect.Lists;
import io.lutra.job.wire.JsonState;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Packed;
import io.lutra.job.wire.TickingOperator;
import io.lutra.labels.Label;
import io.lutra.labels.LabelJoin;
import io.lutra.labels.LabelSettings;
import io.lutra.labels.Observation;
import io.lutra.labels.Observations;
import io.lutra.learning.FeatureCounts;
import java.util.List;
import java.util.Locale;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a {@link LabelJoin}. Every instance gets every label, so packets need no shuffle by flow.
 */
final class JoinOperator extends TickingOperator<Message>
    implements TwoInputStreamOperator<Message, Message, Message> {
  private static final long serialVersionUID = 1L;
  private static final long TICK_MILLIS = 250;

  /** Keeps a record well under the size at which Flink spills it to disk. */
  private static final int ROWS_PER_RECORD = 4_096;

  record SavedLabels(List<Label> labels) {}

  record SavedPackets(Observations packets) {}

  private final Packed<LabelSettings> settings;
  private transient LabelJoin join;
  private transient JsonState<SavedLabels> labels;
  private transient JsonState<SavedPackets> packets;

  JoinOperator(LabelSettings settings) {
    this.settings = Packed.of(LabelSettings.class, settings);
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    join = new LabelJoin(settings.open());
    labels = JsonState.shared(context, "labels", SavedLabels.class);
    packets = JsonState.split(context, "packets", SavedPackets.class);
    labels.read().forEach(saved -> saved.labels().forEach(join::add));
    packets.read().forEach(saved -> join.add(saved.packets().rows(), now()));
  }

  @Override
  public void open() {
    MetricGroup metrics = lutraMetrics().addGroup("join");
    metrics.gauge("waiting_packets", join::waitingCount);
    metrics.gauge("labels", join::labelCount);
    metrics.gauge("evicted_labels", join::evictedLabels);
    for (LabelJoin.Outcome outcome : LabelJoin.Outcome.values()) {
      metrics
          .addGroup("outcome", outcome.name().toLowerCase(Locale.ROOT))
          .gauge("packets", () -> join.count(outcome));
    }
    tickEvery(TICK_MILLIS);
  }

  @Override
  public void processElement1(StreamRecord<Message> record) {
    List<Observation> sampled = ((Message.Sampled) record.getValue()).packets().rows();
    join.add(sampled, now());
    emit(new Message.Features(FeatureCounts.of(sampled)));
  }

  @Override
  public void processElement2(StreamRecord<Message> record) {
    ((Message.Labels) record.getValue()).labels().forEach(join::add);
  }

  @Override
  protected void tick(long nowMillis) {
    Lists.partition(join.drain(nowMillis), ROWS_PER_RECORD)
        .forEach(rows -> emit(new Message.Labelled(new Observations(rows))));
  }

  /** No more labels can come, so every packet's wait is over. */
  @Override
  public void finish() {
    tick(now() + settings.open().waitFor().toMillis());
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    // All instances hold the same labels, so one copy is enough.
    boolean first = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0;
    labels.write(first ? List.of(new SavedLabels(join.labels())) : List.of());
    packets.write(
        Lists.partition(join.waitingPackets(), ROWS_PER_RECORD).stream()
            .map(rows -> new SavedPackets(new Observations(rows)))
            .toList());
  }
}
