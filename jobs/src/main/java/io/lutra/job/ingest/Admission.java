package io.lutra.job.ingest;

import io.lutra.config.JobConfig;
import io.lutra.fleet.SwitchSpec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Bounds the switches that an operator keeps state for. Only the controller knows those added by
 * command, so a limited number of unlisted names is let in, and forgotten when they fall silent.
 */
public final class Admission {
  private static final long FORGET_AFTER_MILLIS = 10 * 60_000;

  private final Set<String> listed = new HashSet<>();
  private final Map<String, Long> unlistedSeenMillis = new HashMap<>();
  private final int maxUnlisted;
  private long nowMillis;
  private long refused;

  public Admission(JobConfig config, long nowMillis) {
    for (SwitchSpec spec : config.switches()) {
      listed.add(spec.name());
      listed.addAll(spec.aliases());
    }
    this.maxUnlisted = config.input().maxUnlistedSwitches();
    this.nowMillis = nowMillis;
  }

  public boolean admits(String source) {
    if (listed.contains(source) || listed.contains(SwitchSpec.withoutPort(source))) {
      return true;
    }
    if (unlistedSeenMillis.size() >= maxUnlisted && !unlistedSeenMillis.containsKey(source)) {
      refused++;
      return false;
    }
    unlistedSeenMillis.put(source, nowMillis);
    return true;
  }

  /** Moves the clock, and returns the names whose state can now be dropped. */
  public List<String> forgetSilent(long now) {
    nowMillis = now;
    List<String> silent =
        unlistedSeenMillis.entrySet().stream()
            .filter(seen -> now - seen.getValue() > FORGET_AFTER_MILLIS)
            .map(Map.Entry::getKey)
            .toList();
    silent.forEach(unlistedSeenMillis::remove);
    return silent;
  }

  public long refused() {
    return refused;
  }
}
