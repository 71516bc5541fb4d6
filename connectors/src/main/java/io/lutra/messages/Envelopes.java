package io.lutra.messages;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.input.Json;

/** A record as a JSON message that starts with the version of its format. */
public final class Envelopes {
  private static final String VERSION_KEY = "lutra";
  private static final int VERSION = 1;

  private Envelopes() {}

  public static byte[] write(Object record) {
    ObjectNode fields = Json.MAPPER.valueToTree(record);
    return Json.bytes(Json.MAPPER.createObjectNode().put(VERSION_KEY, VERSION).setAll(fields));
  }

  public static <T> T read(byte[] value, Class<T> type) {
    JsonNode message = Json.read(value, JsonNode.class);
    require(
        message.path(VERSION_KEY).asInt() == VERSION,
        "is not a Lutra message of version %d",
        VERSION);
    return Json.convert(((ObjectNode) message).without(VERSION_KEY), type);
  }
}
