# One switch behind mutual TLS, its tap, and a Strimzi Kafka with TLS and SCRAM.
# docs/deployment.md shows how to make the two secrets.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lutra
resources:
  - ../../base
  - tap.yaml
  - topics.yaml
images:
  - name: lutra
    newName: example.com/lutra
    newTag: 0.1.0
configMapGenerator:
  - name: lutra-config
    behavior: replace
    files:
      - lutra.yaml
patches:
  - path: secrets.yaml
    target: {kind: FlinkDeployment}
