package io.lutra.telemetry;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.rates.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of the telemetry topic, on which Lutra's reports, gNMIc's and goflow2's may be mixed.
 *
 * @param samples none for a valid message with no packet counter
 * @param reports Lutra's own, which say more than their samples do
 */
public record Telemetry(List<Sample> samples, List<CounterReport> reports) {
  /**
   * Reads a Kafka value.
   *
   * @throws BadInputException if it is none of the three formats, or breaks its own
   */
  public static Telemetry parse(byte @Nullable [] value) {
    if (value == null) {
      throw new BadInputException("has no value");
    }
    JsonNode message = Json.read(value, JsonNode.class);
    List<Sample> samples = new ArrayList<>();
    List<CounterReport> reports = new ArrayList<>();
    for (JsonNode item : message.isArray() ? message : List.of(message)) {
      if (item.has(CounterReport.VERSION_KEY)) {
        samples.add(CounterReport.sample(item));
        reports.add(Json.convert(item, CounterReport.class));
      } else if (item.has(FlowRecords.SOURCE_KEY)) {
        FlowRecords.sample(item).ifPresent(samples::add);
      } else {
        require(
            item.has("tags") || item.has("values"),
            "is not a Lutra report, a gNMIc message in `event` format or a goflow2 JSON record");
        samples.addAll(GnmicEvents.samples(item));
      }
    }
    return new Telemetry(samples, reports);
  }
}
