package io.lutra.pipeline;

import io.lutra.feature.Report;
import io.lutra.fleet.Policy;

/** The parts of mirroring that are not table entries. Neither belongs to a bank. */
public final class Mirroring {
  /** The clone session. Ids from 1 to 255 work on every target. */
  public static final int SESSION_ID = 76;

  /** A report and the deepest headers that the parser reads, rounded up to whole words. */
  public static final int MAX_BYTES = Report.BYTES + 180;

  /** An indexed meter of packets, with one cell. Until it is set, it limits nothing. */
  public static final String METER = Pipeline.PREFIX + "mirror_rate";

  public static final int METER_SIZE = 1;

  private Mirroring() {}

  /** The meter's setting: the same committed and peak values, so a packet is green or red. */
  public record Limit(long packetsPerSecond, long burstPackets) {
    /** The policy's rate, with a tenth of a second's burst. */
    public static Limit of(Policy policy) {
      int rate = policy.mirror().maxPacketsPerSecond();
      return new Limit(rate, Math.max(1, rate / 10));
    }
  }

  /**
   * @param maxBytes the session's own truncation, or 0 for none. The v1model program cuts mirrors
   *     to {@link #MAX_BYTES} by itself; Tofino cuts only by this.
   */
  public record Session(int port, int maxBytes) {}
}
