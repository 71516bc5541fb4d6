package io.lutra.feature;

/**
 * A switch register of saturating counts. No switch can clear a register from the data plane, so
 * each slot pairs its 16-bit count with a 16-bit epoch tag, and a stale tag reads as zero.
 */
final class EpochRegister {
  private final int[] slots;
  private final int maxCount;

  EpochRegister(int slotCount, int maxCount) {
    this.slots = new int[slotCount];
    this.maxCount = maxCount;
  }

  /**
   * Adds {@code amount} to the slot that the low bits of {@code hash} pick, and returns the sum.
   */
  int add(int hash, int epochTag, int amount) {
    int index = hash & (slots.length - 1);
    int slot = slots[index];
    int count = Math.min(maxCount, (slot >>> 16 == epochTag ? slot & 0xFFFF : 0) + amount);
    slots[index] = epochTag << 16 | count;
    return count;
  }
}
