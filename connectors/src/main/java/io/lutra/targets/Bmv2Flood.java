package io.lutra.targets;

import com.google.common.collect.Iterables;
import io.lutra.packet.HeaderParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Keeps a BMv2 busy through its packet service, by sending it frames as fast as it takes them. */
public final class Bmv2Flood implements AutoCloseable {
  private final CompletableFuture<Void> sending;
  private volatile boolean stopped;

  public Bmv2Flood(String address, long deviceId, List<byte[]> frames) {
    sending =
        CompletableFuture.runAsync(
            () -> send(address, deviceId, frames), work -> new Thread(work, "bmv2-flood").start());
  }

  /** Made-up TCP frames between hosts of 198.18.0.0/15, the network set aside for benchmarks. */
  public static List<byte[]> madeUpFrames() {
    var random = new Random(1);
    return Stream.generate(() -> madeUpFrame(random)).limit(4096).toList();
  }

  private static byte[] madeUpFrame(Random random) {
    var frame = ByteBuffer.allocate(96).position(12).putShort((short) HeaderParser.IPV4);
    frame.putShort((short) 0x4500).putShort((short) random.nextInt(40, 1501)).putInt(0);
    frame.put((byte) 64).put((byte) HeaderParser.TCP).putShort((short) 0);
    frame.putInt(0xC612_0000 | random.nextInt(256)).putInt(0xC613_0000 | random.nextInt(256));
    frame.putShort((short) random.nextInt()).putShort((short) random.nextInt(1024)).putLong(0);
    return frame.put((byte) 0x50).put((byte) random.nextInt(32)).array();
  }

  private void send(String address, long deviceId, List<byte[]> frames) {
    try (var ports = new Bmv2Ports(address, deviceId, (port, frame) -> {})) {
      for (byte[] frame : Iterables.cycle(frames)) {
        if (stopped) {
          return;
        }
        ports.send(0, frame);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /**
   * @throws java.util.concurrent.CompletionException if sending has failed
   */
  public void requireRunning() {
    sending.getNow(null);
  }

  @Override
  public void close() {
    stopped = true;
    sending.exceptionally(reportedElsewhere -> null).join();
  }
}
