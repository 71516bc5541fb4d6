kafka: {bootstrapServers: "127.0.0.1:9092"}
models: {store: models}
switches:
  - {name: s1, address: "127.0.0.1:9559"}
