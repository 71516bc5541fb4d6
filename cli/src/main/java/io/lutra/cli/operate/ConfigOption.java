package io.lutra.cli.operate;

import com.google.common.base.Suppliers;
import io.lutra.config.ConfigFile;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import java.nio.file.Path;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Names the job's configuration file. */
final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      defaultValue = "${env:LUTRA_CONFIG:-lutra.yaml}",
      description = "The job's YAML file, or else $LUTRA_CONFIG.")
  private Path file;

  private final Supplier<JobConfig> config = Suppliers.memoize(() -> ConfigFile.read(file));

  JobConfig config() {
    return config.get();
  }

  Setup setup() {
    return Setup.of(config(), file);
  }
}
