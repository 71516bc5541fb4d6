package io.lutra.rates;

import static io.lutra.input.BadInputException.require;

/**
 * One report of the packets that a switch received.
 *
 * @param source the switch as the sender names it
 * @param series what is counted, such as an interface. A switch's series are added up, but {@code
 *     eth0#unicast} is a part of {@code eth0}, and is left out while that is reported too.
 * @param packets an unsigned counter reading if cumulative, or else the packets since the last
 *     report
 * @param spanMillis how long a delta's packets took to arrive, or 0
 */
public record Sample(
    String source,
    Origin origin,
    String series,
    long timeMillis,
    boolean cumulative,
    long packets,
    long spanMillis) {

  public static final char PART = '#';

  /** Far above any real report, and low enough that sums do not overflow. */
  public static final long MAX_DELTA = 1L << 44;

  private static final int MAX_NAME_LENGTH = 255;

  public Sample {
    require(!source.isEmpty(), "the switch's name is empty");
    require(
        Math.max(source.length(), series.length()) <= MAX_NAME_LENGTH,
        "a switch's or interface's name is longer than %d characters",
        MAX_NAME_LENGTH);
    require(timeMillis >= 0 && timeMillis < 1L << 60, "the time %d is out of range", timeMillis);
    require(
        cumulative || (packets >= 0 && packets <= MAX_DELTA),
        "a count of %d packets is out of range",
        packets);
  }

  public static Sample reading(
      String source, Origin origin, String series, long timeMillis, long counter) {
    return new Sample(source, origin, series, timeMillis, true, counter, 0);
  }

  public static Sample delta(String source, Origin origin, long timeMillis, long packets) {
    return new Sample(source, origin, "", timeMillis, false, packets, 0);
  }
}
