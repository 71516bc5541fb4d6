package io.lutra.job.ingest;

import io.lutra.config.JobConfig;
import io.lutra.job.wire.JsonType;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Packed;
import io.lutra.job.wire.TickingOperator;
import io.lutra.labels.FairSampler;
import io.lutra.labels.Observations;
import io.lutra.model.Layout;
import io.lutra.rates.Sample;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Runs a {@link PacketScanner} in the source's own task. It empties it before each checkpoint, so
 * it keeps no state: the feature counters refill within one epoch.
 */
public final class ScanOperator extends TickingOperator<Message>
    implements OneInputStreamOperator<Message, Message> {
  public static final OutputTag<Sample> COUNTS =
      new OutputTag<>("counts", new JsonType<>(Sample.class));
  public static final OutputTag<Message> DETECTIONS = new OutputTag<>("detections", Message.TYPE);

  private static final long serialVersionUID = 1L;
  private static final int ROUNDS_PER_SECOND = 4;

  private final Packed<JobConfig> packedConfig;
  private final Packed<Layout> layout;
  private transient PacketScanner scanner;

  public ScanOperator(JobConfig config, Layout layout) {
    this.packedConfig = Packed.of(JobConfig.class, config);
    this.layout = Packed.of(Layout.class, layout);
  }

  @Override
  public void open() {
    JobConfig config = packedConfig.open();
    var admission = new Admission(config, now());
    // Instances share the budget, so the controller's load does not grow with their number.
    int instances = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    var sampler =
        new FairSampler(
            Math.max(1, config.labels().packetsPerSecond() / ROUNDS_PER_SECOND / instances));
    scanner =
        new PacketScanner(layout.open(), config.input().window().toMillis(), admission, sampler);
    lutraMetrics().gauge("packets", scanner::packets);
    lutraMetrics().gauge("unlisted_switch_records", admission::refused);
    tickEvery(1_000 / ROUNDS_PER_SECOND);
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    if (record.getValue() instanceof Message.RawFrame frame) {
      scanner.scanRawFrame(frame.switchName(), frame.timeMicros(), frame.bytes());
    } else {
      scanner.scan(((Message.Packets) record.getValue()).batch());
    }
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    emitCounts();
    super.processWatermark(watermark);
  }

  @Override
  protected void tick(long nowMillis) {
    flush();
    scanner.startRound(nowMillis);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    flush();
  }

  @Override
  public void finish() {
    flush();
  }

  private void emitCounts() {
    scanner.drainCounts().forEach(count -> emit(COUNTS, count));
  }

  private void flush() {
    emitCounts();
    var sample = scanner.drainSample();
    if (!sample.isEmpty()) {
      emit(new Message.Sampled(new Observations(sample)));
    }
    var detections = scanner.drainDetections();
    if (!detections.isEmpty()) {
      emit(DETECTIONS, new Message.Detected(detections));
    }
  }
}
