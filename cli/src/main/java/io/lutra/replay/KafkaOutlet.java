package io.lutra.replay;

import io.lutra.capture.Frame;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.messages.PacketBatch;
import io.lutra.messages.PacketBatchWriter;

/** Sends plain frames to the packets topic, as a SPAN port's tap would, and sheds none. */
public final class KafkaOutlet implements Outlet {
  /**
   * A multiple of every layout's epoch, so a shift by it leaves each frame's place in its epoch.
   */
  private static final int SHIFT_BITS = 32;

  private final String switchName;
  private final PacketBatchWriter writer;
  private long latestClockNanos = System.currentTimeMillis() * 1_000_000;
  private long shiftNanos;
  private boolean newTimeline;

  public KafkaOutlet(String switchName, Publisher publisher) {
    this.switchName = switchName;
    writer =
        new PacketBatchWriter(
            switchName,
            PacketBatch.Kind.FRAMES,
            (batch, packets) -> publisher.send(Topic.PACKETS, switchName, batch));
  }

  @Override
  public String switchName() {
    return switchName;
  }

  /** The job's counters cannot be emptied from here, so the timeline moves to unused epochs. */
  @Override
  public void startTimeline() {
    newTimeline = true;
  }

  @Override
  public void send(Frame frame, String label, long timeMillis) {
    if (newTimeline) {
      newTimeline = false;
      shiftNanos =
          ((latestClockNanos >> SHIFT_BITS) - (frame.timeNanos >> SHIFT_BITS) + 2) << SHIFT_BITS;
    }
    long clockNanos = frame.timeNanos + shiftNanos;
    latestClockNanos = Math.max(latestClockNanos, clockNanos);
    writer.add(frame.bytes, frame.offset, frame.length, timeMillis, clockNanos);
  }

  @Override
  public void flush() {
    writer.flush();
  }
}
