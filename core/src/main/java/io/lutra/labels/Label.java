package io.lutra.labels;

import static io.lutra.input.BadInputException.require;

import io.lutra.model.Catalogue;
import io.lutra.packet.Prefix;
import java.util.Locale;

/**
 * Says that the packets which match, from one time to another inclusive, are of a class.
 *
 * @param weak only says that nobody raised an alert, so any other label outranks it
 * @param switchName the one switch that it speaks of, or {@link #ANY_SWITCH}
 * @param protocol a number or {@link #ANY}, as are the ports
 */
public record Label(
    String className,
    boolean weak,
    String switchName,
    Prefix source,
    Prefix destination,
    int protocol,
    int sourcePort,
    int destinationPort,
    long fromMillis,
    long toMillis) {

  public static final int ANY = -1;
  public static final String ANY_SWITCH = "";
  private static final int MAX_NAME_CHARS = 64;

  public Label {
    className = canonicalClass(className);
    require(!weak || className.equals(Catalogue.NORMAL), "only a normal label can be weak");
    require(protocol >= ANY && protocol <= 255, "protocol %d is out of range", protocol);
    for (int port : new int[] {sourcePort, destinationPort}) {
      require(port >= ANY && port <= 65_535, "port %d is out of range", port);
    }
    require(fromMillis <= toMillis, "the label ends before it starts");
  }

  /** Class names are compared without case, and "benign" is "normal". */
  public static String canonicalClass(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT);
    require(
        !name.isEmpty()
            && name.length() <= MAX_NAME_CHARS
            && name.chars().noneMatch(Character::isISOControl),
        "a class name has 1 to %d printable characters",
        MAX_NAME_CHARS);
    return name.equals("benign") ? Catalogue.NORMAL : name;
  }

  public static Label ofFlow(
      String className, String switchName, Flow flow, long fromMillis, long toMillis) {
    return new Label(
        className,
        false,
        switchName,
        flow.source(),
        flow.destination(),
        flow.protocol(),
        flow.sourcePort(),
        flow.destinationPort(),
        fromMillis,
        toMillis);
  }

  /** A label for all that a switch saw from {@code source}. */
  public static Label ofSource(
      String className, String switchName, Prefix source, long fromMillis, long toMillis) {
    return new Label(
        className, false, switchName, source, Prefix.ANY, ANY, ANY, ANY, fromMillis, toMillis);
  }

  /** The same label for the other direction. */
  public Label reversed() {
    return new Label(
        className,
        weak,
        switchName,
        destination,
        source,
        protocol,
        destinationPort,
        sourcePort,
        fromMillis,
        toMillis);
  }

  Label during(long from, long to) {
    return new Label(
        className,
        weak,
        switchName,
        source,
        destination,
        protocol,
        sourcePort,
        destinationPort,
        from,
        to);
  }
}
