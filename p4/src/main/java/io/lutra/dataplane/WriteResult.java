package io.lutra.dataplane;

/** How an update of one entry ended. Only {@link #OK} changes anything. */
public enum WriteResult {
  OK,
  /** An insert of a key that is there. */
  DUPLICATE,
  /** A modify or delete of a key that is not there. */
  MISSING,
  FULL,
  /** The program has no such table, or the entry does not fit its fields and actions. */
  INVALID
}
