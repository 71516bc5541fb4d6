package io.lutra.data;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes made-up captures of TCP segments to one host, a millisecond apart. */
public final class TinyCapture {
  private static final int FRAME_BYTES = 54;

  private TinyCapture() {}

  /** SYNs from ever new sources. */
  public static Path flood(Path file, int frames) throws IOException {
    return write(file, frames, true);
  }

  /** The ACKs of one connection. */
  public static Path transfer(Path file, int frames) throws IOException {
    return write(file, frames, false);
  }

  private static Path write(Path file, int frames, boolean flood) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(24 + frames * (16 + FRAME_BYTES));
    out.putInt(0xA1B2C3D4).putInt(0x00020004).putLong(0).putInt(65_535).putInt(1);
    for (int frame = 0; frame < frames; frame++) {
      out.putInt(frame / 1000).putInt(frame % 1000 * 1000).putInt(FRAME_BYTES).putInt(FRAME_BYTES);
      out.put(new byte[12]).putShort((short) 0x0800);
      out.putInt(0x45000028).putInt(0).putInt(0x40060000);
      out.putInt(0xC6120000 + (flood ? frame : 0)).putInt(0xC0000201);
      out.putShort((short) 40_000).putShort((short) 80).putLong(0);
      out.put((byte) 0x50).put((byte) (flood ? 0x02 : 0x10)).putShort((short) 512).putInt(0);
    }
    return Files.write(file, out.array());
  }
}
