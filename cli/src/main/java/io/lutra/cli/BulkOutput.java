package io.lutra.cli;

import java.io.PrintWriter;

/** Collects many short lines into large writes, and stops the command when its reader has gone. */
public final class BulkOutput implements AutoCloseable {
  private static final int CHUNK_CHARS = 1 << 16;

  private final PrintWriter out;
  private final StringBuilder pending = new StringBuilder(2 * CHUNK_CHARS);

  public BulkOutput(PrintWriter out) {
    this.out = out;
  }

  /** Where to append the current line. */
  public StringBuilder line() {
    return pending;
  }

  public void endLine() {
    if (pending.append('\n').length() >= CHUNK_CHARS) {
      close();
    }
  }

  @Override
  public void close() {
    out.append(pending);
    pending.setLength(0);
    if (out.checkError()) {
      throw new CommandFailure("cannot write to standard output");
    }
  }
}
