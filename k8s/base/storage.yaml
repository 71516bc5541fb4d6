# The model store, checkpoints, savepoints and high-availability data. Every Flink pod mounts it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: lutra-state
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 10Gi
