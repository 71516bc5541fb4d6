apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - flink-deployment.yaml
  - pod-monitor.yaml
  - rbac.yaml
  - storage.yaml
configurations:
  - references.yaml
# The map's name carries a hash of the file, so a change to it upgrades the job.
configMapGenerator:
  - name: lutra-config
    files:
      - lutra.yaml
