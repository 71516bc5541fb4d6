# Shows Kustomize where a FlinkDeployment names other things.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/volumes/configMap/name}
  - kind: PersistentVolumeClaim
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/volumes/persistentVolumeClaim/claimName}
  - kind: ServiceAccount
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/serviceAccount}
images:
  - {kind: FlinkDeployment, path: spec/image}
