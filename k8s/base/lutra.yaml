# An overlay replaces this file. Every setting is in docs/configuration.md.
kafka:
  bootstrapServers: kafka:9092
models:
  store: /var/lib/lutra/models
