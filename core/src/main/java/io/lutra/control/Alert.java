package io.lutra.control;

import io.lutra.packet.Prefix;

/**
 * A message on the alerts topic: the attack packets of one class from a source to a target.
 *
 * @param source an address, or {@code *} for the rest of many; so too the target
 */
public record Alert(
    String className,
    String source,
    String target,
    String switchName,
    long packets,
    long fromMillis,
    long toMillis) {

  static Alert of(Detections.Detection seen, String className) {
    return new Alert(
        className,
        text(seen.source()),
        text(seen.target()),
        seen.switchName(),
        seen.packets(),
        seen.fromMillis(),
        seen.toMillis());
  }

  private static String text(Prefix address) {
    return address.length() == 0 ? "*" : address.toString();
  }
}
