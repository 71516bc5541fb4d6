package io.lutra.input;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.google.common.base.Throwables;
import com.google.common.primitives.Primitives;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns Jackson's exceptions, which speak of Java types, into messages for a file's author. */
final class JsonFaults {
  /** Jackson names the switch that would allow NaN or a comment, which no user can reach. */
  private static final Pattern LIBRARY_ADVICE =
      Pattern.compile(": enable `.*| \\(not recognized as one since .*");

  private JsonFaults() {}

  static BadInputException explain(IOException fault) {
    if (Throwables.getRootCause(fault) instanceof CharConversionException) {
      return new BadInputException("not UTF-8 text; save it as UTF-8", fault);
    }
    if (!(fault instanceof JsonProcessingException parsing)) {
      return new BadInputException(String.valueOf(fault.getMessage()), fault);
    }
    return new BadInputException(place(parsing) + cause(parsing), fault);
  }

  private static String place(JsonProcessingException fault) {
    var path = new StringBuilder();
    if (fault instanceof JsonMappingException mapping) {
      for (JsonMappingException.Reference step : mapping.getPath()) {
        if (step.getFieldName() == null) {
          path.append('[').append(step.getIndex()).append(']');
        } else {
          path.append(path.isEmpty() ? "" : ".").append(step.getFieldName());
        }
      }
    }
    // A record is built after all its keys are read, so only the path locates a mapping fault.
    if (!path.isEmpty()) {
      return path + ": ";
    }
    JsonLocation location = fault.getLocation();
    return location == null || location.getLineNr() < 1 || fault instanceof JsonMappingException
        ? ""
        : "line " + location.getLineNr() + ": ";
  }

  private static String cause(JsonProcessingException fault) {
    if (fault.getCause() instanceof BadInputException invalid) {
      return String.valueOf(invalid.getMessage());
    }
    if (fault.getCause() instanceof NullPointerException) {
      return "a required value is missing";
    }
    if (fault instanceof UnrecognizedPropertyException unknown) {
      return "unknown key; "
          + Suggestions.forName(
              unknown.getPropertyName(),
              unknown.getKnownPropertyIds().stream().map(Object::toString).toList());
    }
    if (fault instanceof InvalidTypeIdException type) {
      return type.getTypeId() == null ? "no type given" : "unknown type '" + type.getTypeId() + "'";
    }
    String message = Objects.toString(fault.getOriginalMessage(), "unreadable");
    if (message.startsWith("No content to map")) {
      return "is empty";
    }
    if (message.startsWith("Trailing token")) {
      return "more follows the first value";
    }
    if (message.startsWith("Missing required creator property")) {
      return "is required";
    }
    if (fault instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
      String found =
          fault instanceof InvalidFormatException format ? ", not '" + format.getValue() + "'" : "";
      return "expected " + describe(mismatch.getTargetType()) + found;
    }
    // The YAML parser quotes the offending lines, indented, and they may hold a secret.
    return LIBRARY_ADVICE
        .matcher(message)
        .replaceAll("")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith(" "))
        .collect(Collectors.joining(", "));
  }

  private static String describe(Class<?> target) {
    Class<?> type = Primitives.wrap(target);
    if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    } else if (type == Integer.class || type == Long.class) {
      return "a whole number";
    } else if (Number.class.isAssignableFrom(type)) {
      return "a number";
    } else if (type == Boolean.class) {
      return "true or false";
    } else if (type == String.class) {
      return "text";
    }
    return type.isArray() || Collection.class.isAssignableFrom(type) ? "a list" : "keys and values";
  }
}
