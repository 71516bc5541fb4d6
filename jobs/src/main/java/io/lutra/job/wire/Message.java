package io.lutra.job.wire;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.lutra.control.Command;
import io.lutra.control.Detections.Detection;
import io.lutra.fleet.SwitchStatus;
import io.lutra.labels.Label;
import io.lutra.labels.Observations;
import io.lutra.learning.FeatureCounts;
import io.lutra.messages.DeadLetter;
import io.lutra.messages.PacketBatch;
import io.lutra.rates.Sample;
import io.lutra.rates.SwitchRate;
import io.lutra.telemetry.CounterReport;
import java.util.List;

/** What passes between the job's operators. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
@JsonSubTypes({
  @JsonSubTypes.Type(Message.Refused.class),
  @JsonSubTypes.Type(Message.Packets.class),
  @JsonSubTypes.Type(Message.RawFrame.class),
  @JsonSubTypes.Type(Message.Reading.class),
  @JsonSubTypes.Type(Message.Counters.class),
  @JsonSubTypes.Type(Message.Labels.class),
  @JsonSubTypes.Type(Message.Status.class),
  @JsonSubTypes.Type(Message.Control.class),
  @JsonSubTypes.Type(Message.Sampled.class),
  @JsonSubTypes.Type(Message.Labelled.class),
  @JsonSubTypes.Type(Message.Features.class),
  @JsonSubTypes.Type(Message.Detected.class),
  @JsonSubTypes.Type(Message.Rate.class)
})
public sealed interface Message {
  JsonType<Message> TYPE = new JsonType<>(Message.class);

  /** The event time, for the messages that drive a watermark. */
  default long eventMillis() {
    return Long.MIN_VALUE;
  }

  record Refused(DeadLetter letter) implements Message {}

  record Packets(PacketBatch batch) implements Message {
    @Override
    public long eventMillis() {
      return batch.timeMillis();
    }
  }

  record RawFrame(String switchName, long timeMicros, byte[] bytes) implements Message {
    @Override
    public long eventMillis() {
      return timeMicros / 1_000;
    }
  }

  record Reading(Sample sample) implements Message {
    @Override
    public long eventMillis() {
      return sample.timeMillis();
    }
  }

  record Counters(CounterReport report) implements Message {}

  record Labels(List<Label> labels) implements Message {}

  record Status(SwitchStatus status) implements Message {}

  record Control(int partition, long offset, Command command) implements Message {}

  /** Packets on their way to wait for labels. */
  record Sampled(Observations packets) implements Message {}

  record Labelled(Observations packets) implements Message {}

  record Features(FeatureCounts counts) implements Message {}

  record Detected(List<Detection> detections) implements Message {}

  record Rate(SwitchRate rate) implements Message {}
}
