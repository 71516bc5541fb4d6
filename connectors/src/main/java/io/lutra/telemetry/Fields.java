package io.lutra.telemetry;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.BadInputException;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** The values in a message, in the spellings that senders use. */
final class Fields {
  /** In milliseconds this is 1973, and in seconds it is the year 5138. */
  private static final long SMALLEST_MILLIS = 100_000_000_000L;

  private Fields() {}

  static String text(JsonNode message, String key) {
    require(message.path(key).isTextual(), "%s: expected text", key);
    return message.path(key).asText();
  }

  /** An unsigned 64-bit count, written as a number or as text. */
  static long unsigned(JsonNode message, String key) {
    JsonNode value = message.path(key);
    require(!value.isMissingNode(), "%s: is required", key);
    try {
      // Go writes a count that passed through a float64 as 1.2e+07.
      return Long.parseUnsignedLong(
          value.isFloatingPointNumber()
              ? value.decimalValue().toBigIntegerExact().toString()
              : value.asText());
    } catch (NumberFormatException | ArithmeticException e) {
      throw new BadInputException(key + ": expected a whole number from 0 to 2^64 - 1", e);
    }
  }

  /** A time since 1970, whose size tells its unit, or in RFC 3339. */
  static long timeMillis(JsonNode message, String key) {
    String text = message.path(key).asText();
    if (text.contains("T")) {
      try {
        return Instant.parse(text).toEpochMilli();
      } catch (DateTimeParseException | ArithmeticException e) {
        throw new BadInputException(key + ": expected a time", e);
      }
    }
    long time = unsigned(message, key);
    require(time > 0, "%s: expected a time after 1970", key);
    if (time < SMALLEST_MILLIS) {
      return time * 1000;
    }
    while (time >= SMALLEST_MILLIS * 1000) {
      time /= 1000;
    }
    return time;
  }
}
