# For Strimzi's topic operator. Replication is the broker's default.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.packets
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 4
  config: {retention.ms: 7200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.telemetry
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 7200000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.labels
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 86400000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.control
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  # Keep it for ever: a job with no state rebuilds its standing orders from it.
  config: {retention.ms: -1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.status
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 3600000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.events
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 2592000000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.alerts
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 604800000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.rates
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 86400000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: lutra.dead-letters
  labels: {strimzi.io/cluster: kafka}
spec:
  partitions: 1
  config: {retention.ms: 604800000}
