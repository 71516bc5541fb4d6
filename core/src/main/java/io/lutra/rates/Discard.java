package io.lutra.rates;

/** Why a sample added nothing to a rate. */
public enum Discard {
  /** Its window had closed, or a later reading of its counter had been used. */
  LATE,
  /** Its counter already had a reading for that time. */
  DUPLICATE,
  /** Its counter had restarted, so it only serves as the new baseline. */
  RESET,
  /** The switch had too many series, or too many samples waiting for the watermark. */
  OVERFLOW
}
