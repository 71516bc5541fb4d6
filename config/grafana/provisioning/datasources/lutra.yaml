apiVersion: 1
datasources:
  - name: Lutra Prometheus
    uid: lutra-prometheus
    type: prometheus
    access: proxy
    url: $LUTRA_PROMETHEUS_URL
    jsonData:
      timeInterval: 5s
