package io.lutra.job;

import io.lutra.fleet.SwitchStatus;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.messages.Envelopes;
import io.lutra.p4runtime.sink.StatusListener;

/**
 * Carries what the sink reads from switches back to the controller through Kafka, as a Flink graph
 * has no cycles. A status that is lost is soon repeated.
 */
record StatusPublisher(Publisher publisher) implements StatusListener {
  @Override
  public void report(SwitchStatus status) {
    publisher.send(Topic.STATUS, status.name(), Envelopes.write(status));
  }

  @Override
  public void close() {
    publisher.close();
  }
}
