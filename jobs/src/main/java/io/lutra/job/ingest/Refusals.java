package io.lutra.job.ingest;

import io.lutra.job.wire.Message;
import io.lutra.job.wire.Outgoing;
import io.lutra.kafka.Topic;
import io.lutra.messages.DeadLetter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts, logs and dead-letters the records that a source refused, and passes on the rest. */
final class Refusals extends ProcessFunction<Message, Message> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

  /** A flood of bad records must not fill a disk. The dead-letter topic still names each. */
  private static final int MAX_LOG_LINES_PER_SECOND = 100;

  private final Feed feed;
  private transient Map<DeadLetter.Reason, Counter> counters;
  private transient long second;
  private transient int linesThisSecond;

  Refusals(Feed feed) {
    this.feed = feed;
  }

  @Override
  public void open(OpenContext context) {
    MetricGroup group =
        getRuntimeContext()
            .getMetricGroup()
            .addGroup("lutra")
            .addGroup("topic", feed.topic.suffix());
    counters = new EnumMap<>(DeadLetter.Reason.class);
    for (DeadLetter.Reason reason : DeadLetter.Reason.values()) {
      counters.put(
          reason,
          group.addGroup("reason", reason.name().toLowerCase(Locale.ROOT)).counter("refused"));
    }
  }

  @Override
  public void processElement(Message message, Context context, Collector<Message> out) {
    if (!(message instanceof Message.Refused refused)) {
      out.collect(message);
      return;
    }
    DeadLetter letter = refused.letter();
    Objects.requireNonNull(counters.get(letter.reason())).inc();
    context.output(Outgoing.TAG, Outgoing.of(Topic.DEAD_LETTERS, letter.topic(), letter));
    long now = context.timerService().currentProcessingTime() / 1_000;
    linesThisSecond = now == second ? linesThisSecond + 1 : 1;
    second = now;
    if (linesThisSecond <= MAX_LOG_LINES_PER_SECOND) {
      LOG.warn(
          "Refused {} partition {} offset {} ({}): {}",
          letter.topic(),
          letter.partition(),
          letter.offset(),
          letter.reason(),
          letter.cause());
    }
  }
}
