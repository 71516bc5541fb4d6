package io.lutra.input;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.MapperBuilder;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** JSON as Lutra reads and writes it: strict, with faults that name the place and the cause. */
public final class Json {
  public static final ObjectMapper MAPPER = configure(JsonMapper.builder());

  private Json() {}

  /** A mapper of any of Jackson's formats, with the rules of {@link #MAPPER}. */
  public static ObjectMapper configure(MapperBuilder<?, ?> builder) {
    return builder
        .addModule(new Jdk8Module())
        .addModule(
            new SimpleModule()
                .setDeserializerModifier(new SettingDefaults.Modifier())
                .addSerializer(Duration.class, new Durations.Serializer())
                .addDeserializer(Duration.class, new Durations.Deserializer()))
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        // A record's helper methods are not part of its format.
        .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
        .defaultPropertyInclusion(
            JsonInclude.Value.construct(
                JsonInclude.Include.NON_ABSENT, JsonInclude.Include.NON_ABSENT))
        .build();
  }

  public static <T> T read(Path file, Class<T> type) {
    return read(MAPPER, file, type);
  }

  public static <T> T read(byte[] bytes, Class<T> type) {
    return read(MAPPER, bytes, type);
  }

  static <T> T read(ObjectMapper mapper, Path file, Class<T> type) {
    try {
      return read(mapper, Files.readAllBytes(file), type);
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (BadInputException e) {
      throw e.in(file);
    }
  }

  static <T> T read(ObjectMapper mapper, byte[] bytes, Class<T> type) {
    try {
      T value = mapper.readValue(bytes, type);
      if (value == null) {
        throw new BadInputException("holds no value");
      }
      return value;
    } catch (IOException e) {
      throw JsonFaults.explain(e);
    }
  }

  public static <T> T convert(JsonNode json, Class<T> type) {
    try {
      return MAPPER.treeToValue(json, type);
    } catch (JsonProcessingException e) {
      throw JsonFaults.explain(e);
    }
  }

  public static byte[] bytes(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String pretty(Object value) {
    try {
      return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
