package io.lutra.labels;

import io.lutra.feature.Feature;

/** Made-up observations. */
public final class Packets {
  private Packets() {}

  /** A TCP packet between two numbered hosts, as a plain frame with no label. */
  public static Observation tcp(
      String switchName, long timeMillis, int source, int sourcePort, int destinationPort) {
    int[] features = new int[Feature.COUNT];
    features[Feature.PROTOCOL.ordinal()] = 6;
    features[Feature.SRC_PORT.ordinal()] = sourcePort;
    features[Feature.DST_PORT.ordinal()] = destinationPort;
    var flow = new Flow(0, 0x0A000000L + source, 0, 0x0A0000FE, 6, sourcePort, destinationPort);
    return new Observation(
        switchName,
        timeMillis,
        flow,
        features,
        1,
        Observation.NO_REPORT,
        0,
        0,
        Observation.UNLABELLED);
  }
}
