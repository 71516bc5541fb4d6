package io.lutra.messages;

import static io.lutra.input.BadInputException.require;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.lutra.input.BadInputException;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Map;

/** Times and protocols as labels spell them. */
final class LabelFields {
  /**
   * From 1973 to 5138. A number outside it is in seconds or microseconds, and would match nothing.
   */
  private static final long MIN_MILLIS = 100_000_000_000L;

  private static final long MAX_MILLIS = 1_000 * MIN_MILLIS;

  /** Suricata writes its offset with no colon. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'][ ]")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT);

  private static final Map<String, Integer> PROTOCOLS =
      Map.of(
          "icmp",
          1,
          "igmp",
          2,
          "tcp",
          6,
          "udp",
          17,
          "gre",
          47,
          "esp",
          50,
          "ah",
          51,
          "ipv6-icmp",
          58,
          "icmpv6",
          58,
          "sctp",
          132);

  private LabelFields() {}

  static long timeMillis(String text) {
    try {
      Long number = Longs.tryParse(text.strip());
      long millis =
          number != null
              ? number
              : OffsetDateTime.parse(text.strip(), TIME).toInstant().toEpochMilli();
      require(
          millis >= MIN_MILLIS && millis <= MAX_MILLIS,
          "the time '%s' is out of range; a number is in milliseconds",
          text);
      return millis;
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadInputException(
          "'" + text + "' is not a time with a zone, such as 2026-03-01T12:00:00Z", e);
    }
  }

  static int protocol(String text) {
    Integer number =
        PROTOCOLS.getOrDefault(text.strip().toLowerCase(Locale.ROOT), Ints.tryParse(text.strip()));
    if (number == null || number < 0) {
      throw new BadInputException("unknown protocol '" + text + "'; give its number");
    }
    return number;
  }
}
