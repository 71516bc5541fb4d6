package io.lutra.replay;

import io.lutra.capture.Frame;

/** Where one switch's replayed frames go. */
public interface Outlet {
  String switchName();

  /** A new timeline begins, for which the counters must be empty. */
  void startTimeline();

  /**
   * @param timeMillis the replay's event time; the frame's own time drives the counters alone
   */
  void send(Frame frame, String label, long timeMillis);

  default void flush() {}
}
