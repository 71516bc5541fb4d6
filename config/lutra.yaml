# A job for one BMv2 on this machine. Every setting is in docs/configuration.md.
kafka:
  bootstrapServers: 127.0.0.1:9092

models:
  store: /var/lib/lutra/models
  # initial: models          # a folder from `lutra train`

switches:
  - name: s1
    address: 127.0.0.1:9559
    deviceId: 1
    mirrorPort: 2
    # program:               # loaded only if the switch has none
    #   p4info: build/lutra.p4info.txtpb
    #   deviceConfig: build/lutra.json

policy:
  actions: {}                # attacks are counted and mirrored; `dos: drop` turns dropping on
  allow: []
