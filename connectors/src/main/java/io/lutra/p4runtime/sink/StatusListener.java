package io.lutra.p4runtime.sink;

import io.lutra.fleet.SwitchStatus;

/** Hears what the sink sees. It is called from one thread, and may block without harm. */
@FunctionalInterface
public interface StatusListener extends AutoCloseable {
  void report(SwitchStatus status);

  @Override
  default void close() {}
}
