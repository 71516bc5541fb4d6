package io.lutra.local;

import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.job.FlinkOptions;
import io.lutra.job.LutraJob;
import io.lutra.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;

/** Starts Lutra's job on a local Flink, from its latest checkpoint if it left one. */
public final class LocalJob {
  private LocalJob() {}

  public static LocalFlink start(Setup setup) throws Exception {
    return start(setup, Map.of());
  }

  public static LocalFlink start(Setup setup, Map<String, String> moreOptions) throws Exception {
    JobConfig config = setup.config();
    Topics.ensure(config.kafka());
    Configuration options = FlinkOptions.of(config, LocalFlink.DEFAULTS);
    moreOptions.forEach(options::setString);
    options.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    if (!options.contains(StateRecoveryOptions.SAVEPOINT_PATH)) {
      latestCheckpoint(options.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY))
          .ifPresent(
              checkpoint ->
                  options
                      .set(StateRecoveryOptions.SAVEPOINT_PATH, checkpoint.toUri().toString())
                      .set(StateRecoveryOptions.RESTORE_MODE, RecoveryClaimMode.CLAIM));
    }
    return LocalFlink.start(config.name(), options, env -> LutraJob.define(env, setup));
  }

  private static Optional<Path> latestCheckpoint(String folderUri) throws IOException {
    Path folder = Path.of(new org.apache.flink.core.fs.Path(folderUri).getPath());
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    // The layout is JOB/chk-N/_metadata, and that file is written last.
    try (Stream<Path> files =
        Files.find(folder, 3, (file, attributes) -> file.endsWith("_metadata"))) {
      return files
          .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .map(Path::getParent);
    }
  }
}
