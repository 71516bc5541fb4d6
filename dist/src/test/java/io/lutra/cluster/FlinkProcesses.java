package io.lutra.cluster;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.lutra.input.Yaml;
import io.lutra.metrics.BoundPrometheusReporter;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.util.config.memory.ProcessMemoryUtils;

/**
 * Starts Flink's entry points as its scripts would, with the shipped settings and lib/ folder.
 * Flink's classes come from the distribution at FLINK_HOME, or else from its Maven jars.
 */
final class FlinkProcesses {
  private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

  private final Path folder;
  private final Map<String, String> settings = new TreeMap<>();
  private final String classPath;

  FlinkProcesses(Path folder, Map<String, String> overrides) throws Exception {
    this.folder = folder;
    Archive archive = Archive.get();
    settings.putAll(
        GlobalConfiguration.loadConfiguration(archive.root().resolve("config/flink").toString())
            .toMap());
    settings.putAll(overrides);
    List<Path> entries = new ArrayList<>(archive.jarsForFlinkLib());
    String home = System.getenv("FLINK_HOME");
    if (home == null) {
      entries.addAll(archive.flinksOwnJars());
      entries.addAll(Archive.list(Path.of("target/flink-logging").toAbsolutePath()));
    } else {
      entries.addAll(Archive.list(Path.of(home, "lib")));
      entries.addAll(archive.jars("flink-metrics-prometheus.*"));
    }
    entries.add(loopbackReporter(archive));
    classPath = entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  /** The one piece of the command's jar that the cluster gets, so that it binds loopback alone. */
  private Path loopbackReporter(Archive archive) throws IOException {
    Path classes = folder.resolve("reporter");
    try (FileSystem jar = FileSystems.newFileSystem(archive.jars("lutra-cli.*").get(0))) {
      for (String part : List.of("io/lutra/metrics", "META-INF/services")) {
        Path copy = Files.createDirectories(classes.resolve(part));
        for (Path file : Archive.list(jar.getPath(part))) {
          Files.copy(file, copy.resolve(file.getFileName().toString()));
        }
      }
    }
    return classes;
  }

  Child jobManager(int metricsPort) throws IOException {
    Path conf = configFolder(metricsPort);
    return java(
        "jobmanager",
        conf,
        "-Xmx1g -XX:TieredStopAtLevel=1",
        "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
        List.of("--configDir", conf));
  }

  Child taskManager(int metricsPort) throws IOException {
    Path conf = configFolder(metricsPort);
    var memory = TaskExecutorProcessUtils.processSpecFromConfig(Configuration.fromMap(settings));
    List<Object> arguments = new ArrayList<>(List.of("--configDir", conf));
    arguments.addAll(WORDS.splitToList(TaskExecutorProcessUtils.generateDynamicConfigsStr(memory)));
    return java(
        "taskmanager",
        conf,
        String.join(
            " ",
            "-XX:+UseG1GC",
            ProcessMemoryUtils.generateJvmParametersStr(memory),
            settings.getOrDefault("env.java.opts.all", ""),
            settings.get("env.java.opts.taskmanager")),
        "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
        arguments);
  }

  /** Runs {@code flink} with these arguments, and returns what it printed. */
  String client(List<?> arguments) throws Exception {
    return java(
            "client",
            configFolder(Loopback.freePort()),
            "-XX:TieredStopAtLevel=1 --add-opens=java.base/java.util=ALL-UNNAMED",
            "org.apache.flink.client.cli.CliFrontend",
            arguments)
        .result()
        .succeeded();
  }

  private Path configFolder(int metricsPort) throws IOException {
    Map<String, String> all = new TreeMap<>(settings);
    all.putAll(BoundPrometheusReporter.options(Loopback.HOST, metricsPort));
    Path conf = Files.createTempDirectory(folder, "conf");
    Yaml.MAPPER.writeValue(conf.resolve("config.yaml").toFile(), all);
    Files.writeString(
        conf.resolve("log4j2.properties"),
        """
        rootLogger = INFO, console
        appender.console.type = Console
        appender.console.name = console
        appender.console.target = SYSTEM_ERR
        """);
    return conf;
  }

  private Child java(String name, Path conf, String options, String main, List<?> arguments)
      throws IOException {
    List<Object> command = new ArrayList<>(List.of(Child.jdkTool("java")));
    command.addAll(WORDS.splitToList(options));
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + folder,
            "-Dlog4j.configurationFile=" + conf.resolve("log4j2.properties"),
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
            "-cp",
            classPath,
            main));
    command.addAll(arguments);
    return new Child(name, folder, Map.of("FLINK_CONF_DIR", conf.toString()), command);
  }
}
