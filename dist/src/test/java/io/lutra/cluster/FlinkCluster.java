package io.lutra.cluster;

import static io.lutra.cluster.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A session cluster of separate processes on loopback, which runs the packaged jar. */
final class FlinkCluster implements AutoCloseable {
  /** Short tests spend less time without the optimising compiler. */
  static final Map<String, String> SHORT_LIVED =
      Map.of("env.java.opts.all", "-XX:TieredStopAtLevel=1");

  record TaskManager(Child process, int metricsPort) {
    Scrape scrape() throws IOException, InterruptedException {
      return Scrape.of(List.of(metricsPort));
    }

    /** A figure of its JVM, such as {@code Threads_Count}. */
    double jvm(String name) throws IOException, InterruptedException {
      return scrape().sum("flink_taskmanager_Status_JVM_" + name);
    }

    String jcmd(String command) throws Exception {
      return Child.run(Path.of("."), Child.jdkTool("jcmd"), process.pid(), command).succeeded();
    }
  }

  private final Path folder;
  private final int restPort = Loopback.freePort();
  private final int metricsPort = Loopback.freePort();
  private final FlinkProcesses processes;
  private final Child jobManager;
  private final List<TaskManager> taskManagers = new ArrayList<>();
  private String jobId;

  FlinkCluster(Path parent, int taskManagerCount, Map<String, String> options) throws Exception {
    folder = Files.createTempDirectory(parent, "flink");
    Map<String, String> settings = new HashMap<>(options);
    Stream.of(
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host",
            "rest.address",
            "rest.bind-address")
        .forEach(key -> settings.put(key, Loopback.HOST));
    settings.put("rest.port", String.valueOf(restPort));
    settings.put("jobmanager.rpc.port", String.valueOf(Loopback.freePort()));
    settings.put("heartbeat.interval", "2s");
    settings.put("pekko.ask.timeout", "1min");
    settings.put("client.timeout", "5min");
    settings.put("taskmanager.load-balance.mode", "SLOTS");
    processes = new FlinkProcesses(folder, settings);
    jobManager = processes.jobManager(metricsPort);
    for (int i = 0; i < taskManagerCount; i++) {
      int port = Loopback.freePort();
      taskManagers.add(new TaskManager(processes.taskManager(port), port));
    }
    await("the TaskManagers")
        .until(() -> rest("/overview").path("taskmanagers").asInt() == taskManagerCount);
  }

  /** Submits the jar with {@code flink run}, and waits for every task to start. */
  void submit(Path config, Object... runOptions) throws Exception {
    List<Object> arguments = new ArrayList<>(List.of("run", "--detached"));
    arguments.addAll(List.of(runOptions));
    arguments.addAll(List.of(Archive.get().jobJar(), "--config", config));
    jobId = found("JobID (\\w+)", processes.client(arguments));
    awaitRunning();
  }

  void awaitRunning() {
    await("every task to run")
        .untilAsserted(
            () ->
                assertThat(job("").path("vertices").findValuesAsText("status"))
                    .as(() -> "tasks, after " + failures())
                    .isNotEmpty()
                    .isSubsetOf("RUNNING", "FINISHED"));
  }

  private String failures() {
    try {
      return job("/exceptions").findValuesAsText("stacktrace").stream()
          .limit(1)
          .toList()
          .toString();
    } catch (IOException | InterruptedException e) {
      return e.toString();
    }
  }

  /** Runs {@code flink stop}, and returns the savepoint's path. */
  String stopWithSavepoint() throws Exception {
    return found(
        "Path: (\\S+)",
        processes.client(List.of("stop", "--savepointPath", folder.toUri(), jobId)));
  }

  /** Cancels the job, and waits until its slots, and so its class loaders, are given up. */
  void cancel() throws Exception {
    processes.client(List.of("cancel", jobId));
    await("free slots")
        .until(
            () -> rest("/overview"),
            cluster -> cluster.path("slots-available").equals(cluster.path("slots-total")));
  }

  private static String found(String pattern, String output) {
    Matcher matcher = Pattern.compile(pattern).matcher(output);
    assertThat(matcher.find()).as(output).isTrue();
    return matcher.group(1);
  }

  JsonNode job(String path) throws IOException, InterruptedException {
    return rest("/jobs/" + jobId + path);
  }

  JsonNode rest(String path) throws IOException, InterruptedException {
    return Loopback.json(restPort, path);
  }

  int restarts() throws IOException, InterruptedException {
    return (int) Scrape.of(List.of(metricsPort)).sum("flink_jobmanager_job_numRestarts", jobId);
  }

  void awaitNextCheckpoint() throws Exception {
    int done = job("/checkpoints").at("/counts/completed").asInt();
    await("a checkpoint").until(() -> job("/checkpoints").at("/counts/completed").asInt() > done);
  }

  List<TaskManager> taskManagers() {
    return List.copyOf(taskManagers);
  }

  TaskManager controllersHost() throws IOException, InterruptedException {
    for (TaskManager taskManager : taskManagers) {
      if (taskManager.scrape().lines().contains("# TYPE " + Scrape.LUTRA + "version gauge")) {
        return taskManager;
      }
    }
    throw new IOException("no TaskManager runs the controller");
  }

  void kill(TaskManager taskManager) {
    taskManagers.remove(taskManager);
    taskManager.process().close();
  }

  List<Integer> metricsPorts() {
    return Stream.concat(
            Stream.of(metricsPort), taskManagers.stream().map(TaskManager::metricsPort))
        .toList();
  }

  Scrape scrape() throws IOException, InterruptedException {
    return Scrape.of(metricsPorts());
  }

  @Override
  public void close() {
    taskManagers().forEach(this::kill);
    jobManager.close();
  }
}
