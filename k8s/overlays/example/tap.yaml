# One for each switch, on the node that its mirror port is wired to.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: lutra-tap-edge-1
spec:
  replicas: 1
  # Two at once would publish every packet twice.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: lutra-tap, app.kubernetes.io/instance: edge-1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: lutra-tap, app.kubernetes.io/instance: edge-1}
    spec:
      nodeSelector: {lutra-mirror: edge-1}
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      automountServiceAccountToken: false
      containers:
        - name: tap
          image: lutra:0.1.0
          command: [lutra]
          args: [tap, --config, /etc/lutra/config/lutra.yaml, --switch, edge-1, --interface, eth1]
          resources:
            requests: {cpu: 500m, memory: 768Mi}
            limits: {memory: 768Mi}
          securityContext:
            # Kubernetes gives an added capability to root alone.
            runAsUser: 0
            capabilities: {drop: [ALL], add: [NET_RAW]}
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: config, mountPath: /etc/lutra/config, readOnly: true}
            - {name: kafka, mountPath: /etc/lutra/kafka, readOnly: true}
            - {name: switches, mountPath: /etc/lutra/switches, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: lutra-config}}
        - {name: kafka, secret: {secretName: lutra-kafka}}
        - {name: switches, secret: {secretName: lutra-switches}}
        - {name: tmp, emptyDir: {}}
