# The loop of a real deployment, with its minutes cut to seconds.
policy:
  mirror: {normalOneIn: 1, attackOneIn: 1, maxPacketsPerSecond: 200000}
allocation: {holdTime: 1s}
labels: {waitFor: 4s, settle: 700ms, packetsPerSecond: 400000}
learning:
  every: 10m
  minGap: 4s
  sample: {holdOutBlock: 40ms}
rollout: {canaryFor: 1500ms, canaryTimeout: 10s, watchFor: 3s}
alertWindow: 1s
flink:
  execution.checkpointing.interval: 20s
