package io.lutra.input;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** YAML under the same rules as {@link Json}. */
public final class Yaml {
  public static final ObjectMapper MAPPER = Json.configure(YAMLMapper.builder());

  private Yaml() {}

  public static <T> T read(Path file, Class<T> type) {
    return Json.read(MAPPER, file, type);
  }

  /** Reads YAML text; {@code "{}"} gives a record of settings with every default. */
  public static <T> T parse(String text, Class<T> type) {
    return read(text.getBytes(StandardCharsets.UTF_8), type);
  }

  public static <T> T read(byte[] bytes, Class<T> type) {
    return Json.read(MAPPER, bytes, type);
  }
}
