package io.lutra.model;

/**
 * One distilled table.
 *
 * @param outputs the unsigned output for every key
 * @param preloaded the output that a miss keeps, so its keys need no entry; or {@link #NONE} to
 *     write every key, as the LUT paper does
 */
public record Lut(byte[] outputs, int preloaded) {
  public static final int NONE = -1;

  public int output(int key) {
    return outputs[key] & 0xFF;
  }

  public boolean needsEntry(int key) {
    return output(key) != preloaded;
  }

  public int entries() {
    int entries = 0;
    for (int key = 0; key < outputs.length; key++) {
      entries += needsEntry(key) ? 1 : 0;
    }
    return entries;
  }
}
