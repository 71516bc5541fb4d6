package io.lutra.messages;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.labels.Label;
import io.lutra.packet.Prefix;
import java.util.List;
import java.util.Optional;

/**
 * Lutra's own label, for a flow, a host or a prefix over a time range. An unknown key is refused,
 * since a misspelt one would widen the label.
 *
 * @param lutra the format's version
 * @param from milliseconds since the epoch, or an ISO 8601 time with its offset; so too {@code to}
 */
public record LabelMessage(
    int lutra,
    @JsonProperty("class") String className,
    @JsonProperty("switch") Optional<String> switchName,
    Optional<Prefix> source,
    Optional<Prefix> destination,
    Optional<String> protocol,
    Optional<Integer> sourcePort,
    Optional<Integer> destinationPort,
    String from,
    String to,
    Optional<Boolean> bothDirections) {

  static final String VERSION_KEY = "lutra";
  private static final int VERSION = 1;

  public LabelMessage {
    require(lutra == VERSION, "is a version %d label; this reads version %d", lutra, VERSION);
    require(className != null && from != null && to != null, "a label needs class, from and to");
    require(
        switchName.isPresent() || source.isPresent() || destination.isPresent(),
        "a label needs a switch, a source or a destination");
    switchName.ifPresent(SwitchSpec::checkName);
    require(
        sourcePort.orElse(0) >= 0 && destinationPort.orElse(0) >= 0, "a port must not be negative");
  }

  /** The Kafka value for labels that are not weak. */
  public static byte[] bytes(List<Label> labels) {
    return Json.bytes(labels.stream().map(LabelMessage::of).toList());
  }

  private static LabelMessage of(Label label) {
    return new LabelMessage(
        VERSION,
        label.className(),
        unless(Label.ANY_SWITCH, label.switchName()),
        unless(Prefix.ANY, label.source()),
        unless(Prefix.ANY, label.destination()),
        unless(Label.ANY, label.protocol()).map(String::valueOf),
        unless(Label.ANY, label.sourcePort()),
        unless(Label.ANY, label.destinationPort()),
        String.valueOf(label.fromMillis()),
        String.valueOf(label.toMillis()),
        Optional.empty());
  }

  private static <T> Optional<T> unless(T any, T value) {
    return Optional.of(value).filter(given -> !given.equals(any));
  }

  static List<Label> labels(JsonNode json) {
    LabelMessage message = Json.convert(json, LabelMessage.class);
    var label =
        new Label(
            message.className,
            false,
            message.switchName.orElse(Label.ANY_SWITCH),
            message.source.orElse(Prefix.ANY),
            message.destination.orElse(Prefix.ANY),
            message.protocol.map(LabelFields::protocol).orElse(Label.ANY),
            message.sourcePort.orElse(Label.ANY),
            message.destinationPort.orElse(Label.ANY),
            LabelFields.timeMillis(message.from),
            LabelFields.timeMillis(message.to));
    return message.bothDirections.orElse(false) ? List.of(label, label.reversed()) : List.of(label);
  }
}
