package io.lutra.kafka;

import java.util.Locale;

/** Lutra's Kafka topics. */
public enum Topic {
  PACKETS,
  TELEMETRY,
  LABELS,
  CONTROL,
  STATUS,
  EVENTS,
  ALERTS,
  RATES,
  DEAD_LETTERS;

  /** The name after the configured prefix. */
  public String suffix() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
