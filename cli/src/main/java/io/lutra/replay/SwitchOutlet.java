package io.lutra.replay;

import io.lutra.capture.Frame;
import io.lutra.dataplane.Outcome;
import io.lutra.messages.PacketBatch;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.tap.Tap;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Passes frames through a software switch whose mirror and counters a tap publishes. */
public final class SwitchOutlet implements Outlet {
  private final String switchName;
  private final SoftwareSwitch device;
  private final Tap.Port mirror;
  private final BiConsumer<Outcome, String> verdicts;

  /**
   * @param verdicts sees what the switch did with each frame, and the frame's true class
   */
  public SwitchOutlet(
      String switchName, SoftwareSwitch device, Tap tap, BiConsumer<Outcome, String> verdicts) {
    this.switchName = switchName;
    this.device = device;
    this.verdicts = verdicts;
    mirror = tap.port(switchName, PacketBatch.Kind.REPORTS);
    tap.poll(switchName, Tap.COUNTER_INTERVAL, () -> Optional.of(device.counters()));
  }

  @Override
  public String switchName() {
    return switchName;
  }

  @Override
  public void startTimeline() {
    device.dataPlane().resetFeatures();
  }

  @Override
  public void send(Frame frame, String label, long timeMillis) {
    Outcome outcome =
        device.dataPlane().process(frame.bytes, frame.offset, frame.length, frame.timeNanos);
    if (outcome.mirrorLength > 0) {
      mirror.add(outcome.mirror, outcome.mirrorLength, timeMillis * 1_000_000);
    }
    verdicts.accept(outcome, label);
  }
}
