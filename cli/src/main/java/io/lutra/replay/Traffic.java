package io.lutra.replay;

import io.lutra.capture.Frame;

/** One timeline of labelled frames. */
public interface Traffic extends AutoCloseable {
  boolean next();

  Frame frame();

  /** The class of the current frame. */
  String label();

  /** The class of most frames, which one label can cover. */
  String usualLabel();

  @Override
  default void close() {}
}
