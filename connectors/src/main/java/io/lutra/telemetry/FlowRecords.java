package io.lutra.telemetry;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.LongMath;
import io.lutra.rates.Origin;
import io.lutra.rates.Sample;
import java.util.Optional;

/** goflow2's JSON records of sFlow, NetFlow and IPFIX. */
final class FlowRecords {
  static final String SOURCE_KEY = "sampler_address";
  private static final String START_KEY = "time_flow_start_ns";
  private static final String END_KEY = "time_flow_end_ns";
  private static final String SAMPLING_KEY = "sampling_rate";

  private FlowRecords() {}

  static Optional<Sample> sample(JsonNode flow) {
    if (!flow.hasNonNull("packets")) {
      return Optional.empty();
    }
    long packets = Fields.unsigned(flow, "packets");
    // The rate is 0 until the exporter has announced one.
    long oneIn = flow.hasNonNull(SAMPLING_KEY) ? Fields.unsigned(flow, SAMPLING_KEY) : 0;
    require(packets >= 0 && oneIn >= 0, "packets or %s is out of range", SAMPLING_KEY);
    return Optional.of(
        new Sample(
            Fields.text(flow, SOURCE_KEY),
            Origin.GOFLOW2,
            "",
            Fields.timeMillis(flow, "time_received_ns"),
            false,
            LongMath.saturatedMultiply(packets, Math.max(1, oneIn)),
            spanMillis(flow)));
  }

  private static long spanMillis(JsonNode flow) {
    return isSet(flow.path(START_KEY)) && isSet(flow.path(END_KEY))
        ? Math.max(0, Fields.timeMillis(flow, END_KEY) - Fields.timeMillis(flow, START_KEY))
        : 0;
  }

  private static boolean isSet(JsonNode time) {
    return time.isTextual() || time.asLong() > 0;
  }
}
