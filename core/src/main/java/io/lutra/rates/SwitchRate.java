package io.lutra.rates;

/**
 * A switch's traffic in a closed window. When reports are slower than the window, one record spans
 * all the windows since the last report.
 *
 * @param packets those that the window's reports added
 * @param packetsPerSecond takes each counter over the time between its own readings, so it is
 *     steady however the readings fall among the windows
 */
public record SwitchRate(
    String switchName,
    long startMillis,
    long endMillis,
    long packets,
    double packetsPerSecond,
    Origin origin) {}
