package io.lutra.kafka;

import com.google.common.base.Throwables;
import java.io.IOException;

/** Says what went wrong with Kafka in one line. */
final class KafkaFaults {
  private KafkaFaults() {}

  static IOException unreachable(KafkaSettings kafka, Exception fault) {
    return new IOException(
        "Kafka at " + kafka.bootstrapServers() + ": " + Throwables.getRootCause(fault).getMessage(),
        fault);
  }
}
