package io.lutra.messages;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.labels.Label;
import io.lutra.labels.LabelSettings;
import io.lutra.model.Catalogue;
import io.lutra.packet.HeaderParser;
import io.lutra.packet.Prefix;
import java.util.List;

/** Reads Suricata's EVE records as labels. */
final class SuricataEvents {
  static final String TYPE_KEY = "event_type";

  private SuricataEvents() {}

  static List<Label> labels(JsonNode event, LabelSettings.Suricata settings) {
    // Decoder alerts have no addresses, and so nothing to label.
    if (!event.has("src_ip")) {
      return List.of();
    }
    return switch (text(event, "/" + TYPE_KEY)) {
      case "alert" -> alert(event, settings);
      case "flow" -> flow(event, settings);
      default -> List.of();
    };
  }

  /** Labels the direction that raised the alert alone, as a victim's replies are no attack. */
  private static List<Label> alert(JsonNode event, LabelSettings.Suricata settings) {
    String byCategory = settings.categories().get(event.at("/alert/category").asText());
    String className =
        settings.signatures().getOrDefault(event.at("/alert/signature_id").asLong(), byCategory);
    if (className == null) {
      return List.of();
    }
    long time = time(event, "/timestamp");
    long start =
        event.at("/flow/start").isTextual() ? Math.min(time, time(event, "/flow/start")) : time;
    return List.of(
        label(event, className, false, start, time + settings.alertLasts().toMillis(), settings));
  }

  private static List<Label> flow(JsonNode event, LabelSettings.Suricata settings) {
    JsonNode alerted = event.at("/flow/alerted");
    if (!alerted.isBoolean() || alerted.booleanValue()) {
      return List.of();
    }
    Label label =
        label(
            event,
            Catalogue.NORMAL,
            true,
            time(event, "/flow/start"),
            time(event, "/flow/end"),
            settings);
    return List.of(label, label.reversed());
  }

  private static Label label(
      JsonNode event,
      String className,
      boolean weak,
      long from,
      long to,
      LabelSettings.Suricata settings) {
    int protocol = LabelFields.protocol(text(event, "/proto"));
    // The switch reads ports from these two alone.
    boolean hasPorts = protocol == HeaderParser.TCP || protocol == HeaderParser.UDP;
    long slack = settings.clockSlack().toMillis();
    return new Label(
        className,
        weak,
        Label.ANY_SWITCH,
        Prefix.parse(text(event, "/src_ip")),
        Prefix.parse(text(event, "/dest_ip")),
        protocol,
        hasPorts ? event.path("src_port").asInt() : 0,
        hasPorts ? event.path("dest_port").asInt() : 0,
        from - slack,
        to + slack);
  }

  private static long time(JsonNode event, String path) {
    return LabelFields.timeMillis(text(event, path));
  }

  private static String text(JsonNode event, String path) {
    require(
        event.at(path).isTextual(), "the EVE record lacks %s", path.substring(1).replace('/', '.'));
    return event.at(path).textValue();
  }
}
