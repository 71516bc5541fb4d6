package io.lutra.cli.operate;

import io.lutra.config.ConfigFile;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Names the job's configuration file. */
final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      defaultValue = "${env:LUTRA_CONFIG:-lutra.yaml}",
      description = "The job's YAML file, or else $LUTRA_CONFIG.")
  private Path file;

  JobConfig config() {
    return ConfigFile.read(file);
  }

  Setup setup() {
    return Setup.read(file);
  }
}
