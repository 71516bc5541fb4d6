package io.lutra.capture;

import io.lutra.packet.Headers;
import java.util.Arrays;

/**
 * A reader's current frame, as Ethernet whatever the link was, and without ERSPAN. It is a view of
 * the reader's buffer, which the next read overwrites.
 */
public final class Frame {
  public final Headers headers = new Headers();
  public byte[] bytes = new byte[0];
  public int offset;
  public int length;

  /** Capture time since the Unix epoch. */
  public long timeNanos;

  /** The frame's position in its file, from 1. */
  public long number;

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }
}
