package io.lutra.telemetry;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.fleet.SwitchCounters;
import io.lutra.input.Json;
import io.lutra.rates.Origin;
import io.lutra.rates.Sample;
import java.util.Optional;

/**
 * Lutra's own telemetry message. Readers skip keys that they do not know.
 *
 * @param packets all that the switch has received since it started
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record CounterReport(
    @JsonProperty(VERSION_KEY) int version,
    @JsonProperty(SWITCH_KEY) String switchName,
    long timeMillis,
    long packets,
    Optional<SwitchCounters> counters) {

  static final String VERSION_KEY = "lutra";
  private static final String SWITCH_KEY = "switch";
  private static final int VERSION = 1;

  public static CounterReport of(String switchName, long timeMillis, long packets) {
    return new CounterReport(VERSION, switchName, timeMillis, packets, Optional.empty());
  }

  public static CounterReport of(String switchName, long timeMillis, SwitchCounters counters) {
    return new CounterReport(
        VERSION, switchName, timeMillis, counters.packets(), Optional.of(counters));
  }

  /** The Kafka value. */
  public byte[] bytes() {
    return Json.bytes(this);
  }

  static Sample sample(JsonNode report) {
    long version = Fields.unsigned(report, VERSION_KEY);
    require(version == VERSION, "is a version %d report; this reads version %d", version, VERSION);
    return Sample.reading(
        Fields.text(report, SWITCH_KEY),
        Origin.COUNTERS,
        "",
        Fields.unsigned(report, "timeMillis"),
        Fields.unsigned(report, "packets"));
  }
}
