kafka:
  bootstrapServers: kafka-kafka-bootstrap:9093
  createTopics: false
  properties:
    security.protocol: SASL_SSL
    ssl.truststore.type: PEM
    ssl.truststore.location: /etc/lutra/kafka/ca.crt
    sasl.mechanism: SCRAM-SHA-512
    sasl.jaas.config: >-
      org.apache.kafka.common.security.scram.ScramLoginModule required
      username="lutra" password="${dir:/etc/lutra/kafka:password}";

models:
  store: /var/lib/lutra/models

switches:
  - name: edge-1
    address: edge-1.example.com:9559
    deviceId: 1
    mirrorPort: 2
    tls:
      ca: /etc/lutra/switches/ca.crt
      certificate: /etc/lutra/switches/tls.crt
      key: /etc/lutra/switches/tls.key
