package io.lutra.p4runtime.server;

import io.grpc.Status;

/** The real server whose habits the software switch follows, where the two differ. */
public enum Dialect {
  /** The server inside BMv2's {@code simple_switch_grpc}. */
  PI(16, Status.UNKNOWN, Status.UNIMPLEMENTED, Integer.MAX_VALUE, 32_767),

  /** Stratum on Tofino. */
  STRATUM(5, Status.RESOURCE_EXHAUSTED, Status.INVALID_ARGUMENT, (1 << 24) - 1, 1015);

  final int maxStreams;
  final Status.Code tableFull;
  final Status.Code atomicBatch;
  final int maxPriority;
  final int maxCloneSession;

  Dialect(
      int maxStreams, Status tableFull, Status atomicBatch, int maxPriority, int maxCloneSession) {
    this.maxStreams = maxStreams;
    this.tableFull = tableFull.getCode();
    this.atomicBatch = atomicBatch.getCode();
    this.maxPriority = maxPriority;
    this.maxCloneSession = maxCloneSession;
  }
}
