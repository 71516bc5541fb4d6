package io.lutra.job.wire;

import io.lutra.kafka.Topic;
import io.lutra.messages.Envelopes;
import org.apache.flink.util.OutputTag;

/** A record for one of the topics that the job writes. */
public record Outgoing(Topic topic, String key, byte[] value) {
  public static final OutputTag<Outgoing> TAG =
      new OutputTag<>("kafka", new JsonType<>(Outgoing.class));

  public static Outgoing of(Topic topic, String key, Object message) {
    return new Outgoing(topic, key, Envelopes.write(message));
  }
}
