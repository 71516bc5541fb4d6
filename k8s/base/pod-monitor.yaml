apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: lutra
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: lutra
  podMetricsEndpoints:
    - port: metrics
      interval: 15s
