# Merge these into the conf/config.yaml of a Flink 2.2 cluster. docs/deployment.md explains them.
jobmanager.memory.process.size: 1536m
taskmanager.memory.process.size: 3g
taskmanager.numberOfTaskSlots: 2

# The job keeps its state on the heap, so managed memory would lie idle.
taskmanager.memory.managed.size: 0m
taskmanager.memory.network.min: 128m
taskmanager.memory.network.max: 128m
# Direct buffers of gRPC and Kafka.
taskmanager.memory.task.off-heap.size: 128m
taskmanager.memory.jvm-metaspace.size: 384m
# ND4J's code and arrays, which the JVM does not count.
taskmanager.memory.jvm-overhead.min: 768m
taskmanager.memory.jvm-overhead.max: 768m
# JavaCPP's default limits follow the heap, and one of them counts the whole process.
env.java.opts.taskmanager: >-
  -Dorg.bytedeco.javacpp.maxbytes=384m
  -Dorg.bytedeco.javacpp.maxphysicalbytes=0
  -Dorg.bytedeco.javacpp.cachedir=/tmp/lutra-javacpp

execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
execution.checkpointing.num-retained: 3

# This reporter listens on every interface, with no authentication.
metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
metrics.reporter.prom.port: 9249-9250
# Keeps a name such as edge-1 as it is.
metrics.reporter.prom.filterLabelValueCharacters: false
