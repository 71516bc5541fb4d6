package io.lutra.messages;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.Json;
import io.lutra.labels.Label;
import io.lutra.labels.LabelSettings;
import java.util.ArrayList;
import java.util.List;

/** Reads the labels topic, on which Lutra's labels and Suricata's records may be mixed. */
public final class LabelMessages {
  private LabelMessages() {}

  /** The labels in a Kafka value: one JSON object or a list of them. Many EVE records give none. */
  public static List<Label> parse(byte[] value, LabelSettings.Suricata settings) {
    JsonNode message = Json.read(value, JsonNode.class);
    List<Label> labels = new ArrayList<>();
    for (JsonNode item : message.isArray() ? message : List.of(message)) {
      if (item.has(SuricataEvents.TYPE_KEY)) {
        labels.addAll(SuricataEvents.labels(item, settings));
      } else {
        require(
            item.has(LabelMessage.VERSION_KEY),
            "is neither a Lutra label nor a Suricata EVE record");
        labels.addAll(LabelMessage.labels(item));
      }
    }
    return labels;
  }
}
