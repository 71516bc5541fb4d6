package io.lutra.messages;

import java.util.Optional;

/**
 * A record that the job refused.
 *
 * @param value its start, as base64. A raw frame's is left out, as it may hold a payload.
 */
public record DeadLetter(
    String topic, int partition, long offset, Reason reason, String cause, Optional<byte[]> value) {
  public static final int MAX_VALUE_BYTES = 1 << 16;

  public enum Reason {
    /** The value is null or has no bytes. */
    EMPTY,
    TOO_LARGE,
    MALFORMED,
    /** Its time is so far ahead that every later record would look late. */
    FUTURE_TIME
  }
}
