package io.lutra.labels;

/**
 * One packet as a switch saw it, without its bytes.
 *
 * @param features in the order of {@link io.lutra.feature.Feature}
 * @param weight how many packets it stands for, given the mirror's sampling
 * @param version the catalogue that was live on the switch, or {@link #NO_REPORT}
 * @param model the id of the model that inspected it, or 0
 * @param label its true class, or {@link #UNLABELLED}
 */
public record Observation(
    String switchName,
    long timeMillis,
    Flow flow,
    int[] features,
    float weight,
    long version,
    int model,
    int verdict,
    String label) {

  /** The version of a plain frame, which says nothing of what the switch decided. */
  public static final long NO_REPORT = -1;

  public static final String UNLABELLED = "";

  public Observation labelled(String className) {
    return new Observation(
        switchName, timeMillis, flow, features, weight, version, model, verdict, className);
  }
}
