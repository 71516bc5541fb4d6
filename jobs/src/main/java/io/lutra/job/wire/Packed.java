package io.lutra.job.wire;

import io.lutra.input.Json;
import java.io.Serializable;

/**
 * A record that an operator takes to its TaskManager, as JSON, since records are not Serializable.
 */
public record Packed<T>(Class<T> type, byte[] json) implements Serializable {
  public static <T> Packed<T> of(Class<T> type, T value) {
    return new Packed<>(type, Json.bytes(value));
  }

  public T open() {
    return Json.read(json, type);
  }
}
