package io.lutra.dataplane;

import io.lutra.pipeline.Mirroring;

/** A meter's cell. It starts full, and serves one thread. */
final class TokenBucket {
  final Mirroring.Limit limit;
  private double tokens;
  private long filledNanos;

  TokenBucket(Mirroring.Limit limit, long nowNanos) {
    this.limit = limit;
    tokens = (double) limit.burstPackets();
    filledNanos = nowNanos;
  }

  boolean take(long nowNanos) {
    double earned = (double) (nowNanos - filledNanos) * (double) limit.packetsPerSecond() / 1e9;
    tokens = Math.min((double) limit.burstPackets(), tokens + earned);
    filledNanos = nowNanos;
    if (tokens < 1) {
      return false;
    }
    tokens--;
    return true;
  }
}
