package io.lutra.input;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** Input that its author must mend. The message names the place and the cause, and stands alone. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Throws unless {@code condition} holds. The message is a {@link String#format} pattern. */
  @FormatMethod
  public static void require(boolean condition, String message, Object... arguments) {
    if (!condition) {
      throw new BadInputException(String.format(Locale.ROOT, message, arguments));
    }
  }

  /** The same fault, said to lie within {@code place}. */
  public BadInputException in(Object place) {
    return new BadInputException(place + ": " + getMessage(), this);
  }

  /** Says why a user's file could not be read or written. */
  public static BadInputException unusable(Object file, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "no such file";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof CharacterCodingException) {
      reason = "not UTF-8 text; save it as UTF-8";
    } else {
      reason = cause.getMessage();
    }
    return new BadInputException(file + ": " + reason, cause);
  }
}
