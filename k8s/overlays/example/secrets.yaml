- op: add
  path: /spec/podTemplate/spec/volumes/-
  value: {name: kafka, secret: {secretName: lutra-kafka}}
- op: add
  path: /spec/podTemplate/spec/volumes/-
  value: {name: switches, secret: {secretName: lutra-switches}}
- op: add
  path: /spec/podTemplate/spec/containers/0/volumeMounts/-
  value: {name: kafka, mountPath: /etc/lutra/kafka, readOnly: true}
- op: add
  path: /spec/podTemplate/spec/containers/0/volumeMounts/-
  value: {name: switches, mountPath: /etc/lutra/switches, readOnly: true}
