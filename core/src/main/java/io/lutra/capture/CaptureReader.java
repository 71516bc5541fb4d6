package io.lutra.capture;

import io.lutra.input.BadInputException;
import io.lutra.packet.Erspan;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Streams the frames of a pcap or pcapng file, told apart by content, with their headers parsed.
 */
public final class CaptureReader implements AutoCloseable {
  private static final int GZIP = 0x1F8B;

  private final Path file;
  private final InputStream in;
  private final Records records;
  private final Frame frame = new Frame();

  private CaptureReader(Path file, InputStream in) throws IOException {
    this.file = file;
    this.in = in;
    try {
      records = recordsOf(new Window(in));
    } catch (IOException | BadInputException e) {
      in.close();
      throw e;
    }
  }

  public static CaptureReader open(Path file) {
    try {
      return new CaptureReader(file, Files.newInputStream(file));
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (BadInputException e) {
      throw e.in(file);
    }
  }

  /** Shows each frame of the file to {@code action}, which must not keep it. */
  public static void forEach(Path file, Consumer<Frame> action) {
    try (CaptureReader reader = open(file)) {
      while (reader.next()) {
        action.accept(reader.frame());
      }
    }
  }

  private static Records recordsOf(Window window) throws IOException {
    BadInputException.require(!window.atEnd(), "the file is empty");
    if (window.fill(4)) {
      if (window.adoptOrder(0, PcapRecords.MICROSECONDS, PcapRecords.NANOSECONDS)) {
        return new PcapRecords(window);
      }
      if (window.adoptOrder(0, PcapngRecords.SECTION)) {
        return new PcapngRecords(window);
      }
      BadInputException.require(
          (window.u8(0) << 8 | window.u8(1)) != GZIP, "the file is compressed; gunzip it first");
    }
    throw new BadInputException("not a pcap or pcapng file");
  }

  /** Moves to the next frame, and says whether there was one. */
  public boolean next() {
    try {
      int linkType = records.next(frame);
      if (linkType == Records.END) {
        return false;
      }
      LinkTypes.toEthernet(linkType, frame);
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (BadInputException e) {
      throw e.in(file + ": frame " + (frame.number + 1));
    }
    int start = Erspan.parseUnwrapped(frame.bytes, frame.offset, frame.length, frame.headers);
    frame.length -= start - frame.offset;
    frame.offset = start;
    frame.number++;
    return true;
  }

  public Frame frame() {
    return frame;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
