package io.lutra.telemetry;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.rates.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the telemetry topic, on which Lutra's reports, gNMIc's and goflow2's may be mixed. */
public final class Telemetry {
  private Telemetry() {}

  /**
   * The samples in a Kafka value. A valid message with no packet counter has none.
   *
   * @throws BadInputException if it is none of the three formats, or breaks its own
   */
  public static List<Sample> parse(byte @Nullable [] value) {
    if (value == null) {
      throw new BadInputException("has no value");
    }
    JsonNode message = Json.read(value, JsonNode.class);
    List<Sample> samples = new ArrayList<>();
    for (JsonNode item : message.isArray() ? message : List.of(message)) {
      if (item.has(CounterReport.VERSION_KEY)) {
        samples.add(CounterReport.sample(item));
      } else if (item.has(FlowRecords.SOURCE_KEY)) {
        FlowRecords.sample(item).ifPresent(samples::add);
      } else {
        require(
            item.has("tags") || item.has("values"),
            "is not a Lutra report, a gNMIc message in `event` format or a goflow2 JSON record");
        samples.addAll(GnmicEvents.samples(item));
      }
    }
    return samples;
  }
}
