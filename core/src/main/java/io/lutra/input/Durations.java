package io.lutra.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people type them: {@code 500ms}, {@code 1.5 s}, {@code 10min}, {@code 2h}. */
public final class Durations {
  private static final Pattern SYNTAX = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) *([a-z]+)");

  private Durations() {}

  public static Duration parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip().toLowerCase(Locale.ROOT));
    long unitMillis = parts.matches() ? unitMillis(parts.group(2)) : 0;
    BadInputException.require(
        unitMillis > 0, "'%s' is not a duration such as 500ms, 30s, 5m, 2h or 7d", text);
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unitMillis));
  }

  /** The duration in the largest unit that divides it. */
  public static String format(Duration duration) {
    long millis = duration.toMillis();
    for (String unit : new String[] {"d", "h", "m", "s"}) {
      if (millis != 0 && millis % unitMillis(unit) == 0) {
        return millis / unitMillis(unit) + unit;
      }
    }
    return millis + "ms";
  }

  private static long unitMillis(String unit) {
    return switch (unit) {
      case "ms" -> 1;
      case "s", "sec", "second", "seconds" -> 1_000;
      case "m", "min", "minute", "minutes" -> 60_000;
      case "h", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      default -> 0;
    };
  }

  static final class Serializer extends JsonSerializer<Duration> {
    @Override
    public void serialize(Duration value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeString(format(value));
    }
  }

  static final class Deserializer extends JsonDeserializer<Duration> {
    @Override
    public Duration deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return parse(in.getText());
    }
  }
}
