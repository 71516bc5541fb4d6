package io.lutra.messages;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.control.Event;
import io.lutra.input.Json;

/** A record of the events topic. */
public record EventMessage(long timeMillis, Event.Type type, String reason, JsonNode details) {
  public static EventMessage of(Event event, long timeMillis) {
    return new EventMessage(
        timeMillis, event.type(), event.reason(), Json.MAPPER.valueToTree(event.details()));
  }
}
