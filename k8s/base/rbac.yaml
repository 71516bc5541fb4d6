# The JobManager starts TaskManager pods, and elects its leader in config maps.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: lutra
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lutra
rules:
  - apiGroups: [""]
    resources: [pods, configmaps]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [apps]
    resources: [deployments, deployments/finalizers]
    verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lutra
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lutra
subjects:
  - kind: ServiceAccount
    name: lutra
