package io.lutra.cli.operate;

import io.lutra.config.Setup;
import io.lutra.local.LocalFlink;
import io.lutra.local.LocalJob;
import io.lutra.metrics.MetricsOption;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description =
        "Run the job on a local Flink, against your own Kafka and switches, until stopped.")
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ConfigOption config;
  @Mixin private MetricsOption metrics;

  @Override
  public Integer call() throws Exception {
    Setup setup = config.setup();
    try (LocalFlink flink = LocalJob.start(setup, metrics.flinkOptions())) {
      spec.commandLine()
          .getErr()
          .printf(
              "The job '%s' is running. Flink's REST API is at %s.%n",
              setup.config().name(), flink.cluster().getRestAddress().get())
          .flush();
      flink.awaitEnd();
    }
    return 0;
  }
}
