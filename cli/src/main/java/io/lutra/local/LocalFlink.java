package io.lutra.local;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** One job on a real Flink cluster in this process, on loopback. */
public final class LocalFlink implements AutoCloseable {
  /** Options for the cluster, which a job's own can override. */
  public static final Configuration DEFAULTS =
      Configuration.fromMap(
          Map.of(
              "rest.bind-address", "127.0.0.1",
              "rest.address", "127.0.0.1",
              "rest.bind-port", "0",
              "jobmanager.bind-host", "127.0.0.1",
              "taskmanager.bind-host", "127.0.0.1",
              "parallelism.default", "1",
              "taskmanager.memory.managed.size", "8m",
              "taskmanager.memory.network.max", "128m",
              "taskmanager.memory.network.min", "128m"));

  private final MiniCluster cluster;
  private final JobID jobId;

  private LocalFlink(MiniCluster cluster, JobID jobId) {
    this.cluster = cluster;
    this.jobId = jobId;
  }

  public static LocalFlink start(
      String name, Configuration jobOptions, Consumer<StreamExecutionEnvironment> graph)
      throws Exception {
    var options = new Configuration(DEFAULTS);
    options.addAll(jobOptions);
    options.set(PipelineOptions.NAME, name);
    var env = new StreamExecutionEnvironment(options);
    graph.accept(env);
    JobGraph job = env.getStreamGraph().getJobGraph();
    var cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setCommonBindAddress("127.0.0.1")
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(job.getMaximumParallelism())
                .build());
    try {
      cluster.start();
      return new LocalFlink(cluster, cluster.submitJob(job).get().getJobID());
    } catch (Exception e) {
      cluster.close();
      throw e;
    }
  }

  public MiniCluster cluster() {
    return cluster;
  }

  public JobID jobId() {
    return jobId;
  }

  /** Waits for the job to end, and throws if it failed. */
  public JobExecutionResult awaitEnd() throws Exception {
    return cluster.requestJobResult(jobId).get().toJobExecutionResult(getClass().getClassLoader());
  }

  @Override
  public void close() {
    if (cluster.isRunning()) {
      // Closing under a running job logs a stack trace for each checkpoint that it cuts short.
      cluster
          .cancelJob(jobId)
          .thenCompose(acknowledged -> cluster.requestJobResult(jobId))
          .orTimeout(20, SECONDS)
          .handle((result, ended) -> result)
          .join();
    }
    cluster.closeAsync().orTimeout(30, SECONDS).join();
  }
}
