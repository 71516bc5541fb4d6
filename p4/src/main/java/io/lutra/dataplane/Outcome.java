package io.lutra.dataplane;

import io.lutra.fleet.Policy;
import io.lutra.pipeline.Mirroring;

/** What a switch did with a packet. One instance is refilled for packet after packet. */
public final class Outcome {
  /** The layout's model id, or 0 for an uninspected packet. */
  public int model;

  /** The class id, which is 0 for an uninspected packet. */
  public int verdict;

  /** The live catalogue, or 0 for none. */
  public long version;

  public Policy.Action action = Policy.Action.FORWARD;

  /** A report and the start of the frame, in the first {@link #mirrorLength} bytes. */
  public final byte[] mirror = new byte[Mirroring.MAX_BYTES];

  /** Zero unless the packet was mirrored. */
  public int mirrorLength;
}
