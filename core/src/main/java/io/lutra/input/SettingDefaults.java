package io.lutra.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a record of {@link Doc} settings: refuses unknown keys, then fills in the defaults. */
public final class SettingDefaults extends DelegatingDeserializer {
  private static final long serialVersionUID = 1L;

  private SettingDefaults(JsonDeserializer<?> record) {
    super(record);
  }

  /** Whether the type is a record of settings. */
  public static boolean isSection(Class<?> type) {
    return type.isRecord()
        && Arrays.stream(type.getRecordComponents())
            .anyMatch(c -> c.isAnnotationPresent(Doc.class));
  }

  @Override
  protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> record) {
    return new SettingDefaults(record);
  }

  @Override
  public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
    JsonNode tree = context.readTree(in);
    if (!(tree instanceof ObjectNode given)) {
      // YAML takes "key:value" for text, and so too with a no-break space pasted from a page.
      String hint = tree.asText().contains(":") ? "; put a plain space after each colon" : "";
      throw fault(in, "expected keys and values" + hint);
    }
    RecordComponent[] settings = handledType().getRecordComponents();
    List<String> names = Arrays.stream(settings).map(RecordComponent::getName).toList();
    for (Map.Entry<String, JsonNode> entry : given.properties()) {
      if (!names.contains(entry.getKey())) {
        throw faultAt(
            entry.getKey(), in, "unknown key; " + Suggestions.forName(entry.getKey(), names));
      }
    }
    for (RecordComponent setting : settings) {
      if (!given.hasNonNull(setting.getName())) {
        fill(given, setting, in);
      }
    }
    try (JsonParser filled = given.traverse(in.getCodec())) {
      filled.nextToken();
      return _delegatee.deserialize(filled, context);
    }
  }

  private static void fill(ObjectNode given, RecordComponent setting, JsonParser in)
      throws IOException {
    Class<?> type = setting.getType();
    String orElse = setting.getAnnotation(Doc.class).orElse();
    if (!orElse.isEmpty()) {
      given.set(setting.getName(), Yaml.MAPPER.readTree(orElse));
    } else if (Collection.class.isAssignableFrom(type)) {
      given.putArray(setting.getName());
    } else if (type == Map.class || isSection(type)) {
      given.putObject(setting.getName());
    } else if (type != Optional.class) {
      throw faultAt(setting.getName(), in, "is required");
    }
  }

  private static JsonMappingException faultAt(String key, JsonParser in, String cause) {
    JsonMappingException fault = fault(in, cause);
    fault.prependPath(SettingDefaults.class, key);
    return fault;
  }

  private static JsonMappingException fault(JsonParser in, String cause) {
    return JsonMappingException.from(in, cause, new BadInputException(cause));
  }

  static final class Modifier extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1L;

    @Override
    public JsonDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> plain) {
      return isSection(bean.getBeanClass()) ? new SettingDefaults(plain) : plain;
    }
  }
}
