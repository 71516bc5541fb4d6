apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: lutra
spec:
  image: lutra:0.1.0
  flinkVersion: v2_2
  serviceAccount: lutra
  job:
    jarURI: local:///opt/lutra/flink/lutra-job.jar
    args: [--config, /etc/lutra/config/lutra.yaml]
    parallelism: 2
    # The operator's default, stateless, would discard the training sample.
    upgradeMode: savepoint
  jobManager:
    # One stands by.
    replicas: 2
    resource: {cpu: 0.5, memory: 1536m}
  taskManager:
    resource: {cpu: 2, memory: 3g}
  flinkConfiguration:
    high-availability.type: kubernetes
    high-availability.storageDir: file:///var/lib/lutra/ha
    execution.checkpointing.dir: file:///var/lib/lutra/checkpoints
    execution.checkpointing.savepoint-dir: file:///var/lib/lutra/savepoints
    execution.checkpointing.interval: 30s
    # The job fails for good if Kafka is out of reach while it starts.
    kubernetes.operator.job.restart.failed: "true"
    # The rest is config/flink/config.yaml, where the reasons are.
    taskmanager.numberOfTaskSlots: "2"
    taskmanager.memory.managed.size: 0m
    taskmanager.memory.network.min: 128m
    taskmanager.memory.network.max: 128m
    taskmanager.memory.task.off-heap.size: 128m
    taskmanager.memory.jvm-metaspace.size: 384m
    taskmanager.memory.jvm-overhead.min: 768m
    taskmanager.memory.jvm-overhead.max: 768m
    env.java.opts.taskmanager: >-
      -Dorg.bytedeco.javacpp.maxbytes=384m
      -Dorg.bytedeco.javacpp.maxphysicalbytes=0
      -Dorg.bytedeco.javacpp.cachedir=/tmp/lutra-javacpp
    execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
    execution.checkpointing.num-retained: "3"
    metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
    metrics.reporter.prom.port: 9249-9250
    metrics.reporter.prom.filterLabelValueCharacters: "false"
  podTemplate:
    metadata:
      labels:
        app.kubernetes.io/name: lutra
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 9999
        runAsGroup: 9999
        fsGroup: 9999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: flink-main-container
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          ports:
            - {name: metrics, containerPort: 9249}
          volumeMounts:
            - {name: config, mountPath: /etc/lutra/config, readOnly: true}
            - {name: state, mountPath: /var/lib/lutra}
      volumes:
        - name: config
          configMap: {name: lutra-config}
        - name: state
          persistentVolumeClaim: {claimName: lutra-state}
