package io.lutra.feature;

import static io.lutra.input.BadInputException.require;

/**
 * The size of the in-switch counters.
 *
 * @param slotBits each counter has 2^slotBits hashed slots
 * @param valueBits packet and flow counts stop at 2^valueBits - 1
 * @param epochBits counters empty every 2^epochBits nanoseconds
 */
public record CounterSettings(int slotBits, int valueBits, int epochBits) {
  public static final CounterSettings DEFAULT = new CounterSettings(16, 8, 30);

  /** A slow epoch is 2^4 epochs long, since ARP sweeps take their time. */
  public static final int SLOW_EPOCH_BITS = 4;

  public CounterSettings {
    require(slotBits >= 4 && slotBits <= 20, "slotBits must be from 4 to 20, not %d", slotBits);
    require(valueBits >= 2 && valueBits <= 8, "valueBits must be from 2 to 8, not %d", valueBits);
    // A 16-bit epoch tag must fit in Tofino's 48-bit clock.
    require(
        epochBits >= 20 && epochBits <= 32, "epochBits must be from 20 to 32, not %d", epochBits);
  }

  public int slots() {
    return 1 << slotBits;
  }

  public int maxCount() {
    return (1 << valueBits) - 1;
  }

  /** The tag that a slot stores to tell this epoch's count from an older one. */
  public int epochTag(long timeNanos) {
    return (int) (timeNanos >>> epochBits) & 0xFFFF;
  }
}
