package io.lutra.telemetry;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.rates.Origin;
import io.lutra.rates.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** gNMIc's messages in {@code event} format. */
final class GnmicEvents {
  /** OpenConfig's leaves end in {@code pkts}, and some vendors' in {@code packets}. */
  private static final Pattern RECEIVED =
      Pattern.compile("(?:^|[/:])in[-_](?:(unicast|multicast|broadcast)[-_])?(?:pkts|packets)$");

  /** These count packets that their interface has already counted. */
  private static final Pattern BELOW_INTERFACE =
      Pattern.compile("[/:](?:subinterfaces?|ipv4|ipv6|queues?)/");

  private GnmicEvents() {}

  static List<Sample> samples(JsonNode event) {
    List<Sample> samples = new ArrayList<>();
    JsonNode tags = event.path("tags");
    JsonNode values = event.path("values");
    for (Map.Entry<String, JsonNode> value : values.properties()) {
      String path = value.getKey();
      Matcher leaf = RECEIVED.matcher(path);
      if (leaf.find() && !BELOW_INTERFACE.matcher(path).find() && tags.has("interface_name")) {
        String part = leaf.group(1) == null ? "" : Sample.PART + leaf.group(1);
        samples.add(
            Sample.reading(
                Fields.text(tags, "source"),
                Origin.GNMIC,
                Fields.text(tags, "interface_name") + part,
                Fields.timeMillis(event, "timestamp"),
                Fields.unsigned(values, path)));
      }
    }
    return samples;
  }
}
