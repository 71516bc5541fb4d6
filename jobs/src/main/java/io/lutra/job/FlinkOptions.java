package io.lutra.job;

import io.lutra.config.JobConfig;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;

/** The Flink options that the job runs under. */
public final class FlinkOptions {
  /** Flink's own defaults are no checkpoints, and a restart whenever one fails. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "execution.checkpointing.interval", "30s",
          "execution.checkpointing.timeout", "2min",
          "execution.checkpointing.tolerable-failed-checkpoints", "20",
          "restart-strategy.type", "exponential-delay",
          "restart-strategy.exponential-delay.max-backoff", "10s",
          "execution.buffer-timeout.interval", "20ms",
          "pipeline.auto-watermark-interval", "100ms");

  /** In-flight records are never stored, so that their format is free to change. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "pipeline.generic-types", "false",
          "pipeline.auto-generate-uids", "false",
          "pipeline.object-reuse", "true",
          "execution.checkpointing.unaligned.enabled", "false");

  private FlinkOptions() {}

  /** The file's options outrank the cluster's, and the cluster's outrank Lutra's defaults. */
  public static Configuration of(JobConfig config, ReadableConfig cluster) {
    Map<String, String> options = new HashMap<>(DEFAULTS);
    // The JobManager's memory, where checkpoints go by default, is too small for the sample.
    options.put("execution.checkpointing.dir", checkpointFolder(config));
    Map<String, String> given = cluster.toMap();
    options.keySet().removeIf(given::containsKey);
    if (given.containsKey("state.checkpoints.dir")) {
      options.remove("execution.checkpointing.dir");
    }
    options.putAll(config.flink());
    options.putAll(REQUIRED);
    return Configuration.fromMap(options);
  }

  public static String checkpointFolder(JobConfig config) {
    String store = config.models().store();
    return (store.startsWith("/") ? "file://" : "") + store + "/checkpoints";
  }
}
