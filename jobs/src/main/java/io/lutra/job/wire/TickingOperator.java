package io.lutra.job.wire;

import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** An operator that also acts on the wall clock, on its task's thread. */
public abstract class TickingOperator<T> extends AbstractStreamOperator<T> {
  private static final long serialVersionUID = 1L;

  protected abstract void tick(long nowMillis) throws Exception;

  protected final void tickEvery(long periodMillis) {
    var unused =
        getProcessingTimeService()
            .registerTimer(
                now() + periodMillis,
                due -> {
                  tick(now());
                  tickEvery(periodMillis);
                });
  }

  protected final long now() {
    return getProcessingTimeService().getCurrentProcessingTime();
  }

  protected final MetricGroup lutraMetrics() {
    return getMetricGroup().addGroup("lutra");
  }

  protected final void emit(T value) {
    output.collect(new StreamRecord<>(value));
  }

  protected final <X> void emit(OutputTag<X> tag, X value) {
    output.collect(tag, new StreamRecord<>(value));
  }
}
