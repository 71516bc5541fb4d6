package io.lutra.training;

/** How a feature's values are divided among the ranges of its quantiser. */
public enum Scaling {
  /** Equal steps from the least value to the greatest. */
  LINEAR,
  /** Equal steps of the logarithm. */
  LOG,
  /** An equal share of the rows in each range. */
  QUANTILE,
  /** Cuts where they best tell the classes apart. */
  LEARNED
}
