package io.lutra.tap;

import io.lutra.input.BadInputException;
import io.lutra.pipeline.Mirroring;
import java.io.IOException;
import java.time.Instant;
import org.pcap4j.core.NotOpenException;
import org.pcap4j.core.PcapHandle;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.PcapNetworkInterface.PromiscuousMode;
import org.pcap4j.packet.namednumber.DataLinkType;

/** Live capture from one Ethernet interface, through libpcap. */
public final class InterfaceCapture implements AutoCloseable {
  /** Room for the longest headers that the parser reads, inside ERSPAN. */
  private static final int SNAP_BYTES = Mirroring.MAX_BYTES + 128;

  private static final int KERNEL_BUFFER_BYTES = 16 << 20;
  private static final int READ_TIMEOUT_MILLIS = 20;

  private final PcapHandle handle;

  public InterfaceCapture(String interfaceName) throws IOException {
    try {
      handle =
          new PcapHandle.Builder(interfaceName)
              .snaplen(SNAP_BYTES)
              .promiscuousMode(PromiscuousMode.PROMISCUOUS)
              .bufferSize(KERNEL_BUFFER_BYTES)
              .timeoutMillis(READ_TIMEOUT_MILLIS)
              .build();
    } catch (PcapNativeException e) {
      throw new BadInputException("cannot capture on " + interfaceName + ": " + e.getMessage(), e);
    } catch (LinkageError e) {
      throw new IOException("live capture needs libpcap, which is not installed", e);
    }
    if (!handle.getDlt().equals(DataLinkType.EN10MB)) {
      handle.close();
      throw new BadInputException(interfaceName + " is not an Ethernet interface");
    }
  }

  /** Captures until {@link #stop} is called. */
  public void copyTo(Tap.Port port) throws IOException {
    try {
      handle.loop(
          -1,
          (byte[] frame) -> {
            Instant time = handle.getTimestamp().toInstant();
            port.add(frame, frame.length, time.getEpochSecond() * 1_000_000_000L + time.getNano());
          });
    } catch (InterruptedException stopped) {
      // This is how pcap4j reports a call to breakLoop.
    } catch (PcapNativeException | NotOpenException e) {
      throw new IOException("the capture failed: " + e.getMessage(), e);
    }
  }

  public void stop() {
    try {
      handle.breakLoop();
    } catch (NotOpenException closed) {
      // It has stopped already.
    }
  }

  /** Frames that the kernel dropped because the tap was too slow, or -1 if it will not say. */
  public long kernelDrops() {
    try {
      return handle.getStats().getNumPacketsDropped();
    } catch (PcapNativeException | NotOpenException e) {
      return -1;
    }
  }

  @Override
  public void close() {
    handle.close();
  }
}
