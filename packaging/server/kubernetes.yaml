# One server of eight rooms. Set `image` to your push of the Dockerfile's image, and --advertise to a name for the Service's address.
# It passes the dry run of an API server of Kubernetes 1.34, and has never been applied to a cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tumbledown
spec:
  # An invite is good for one process, so two must never stand behind one address. For more rooms, copy this file under another name.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: tumbledown
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tumbledown
    spec:
      automountServiceAccountToken: false
      volumes:
        - {name: invites, emptyDir: {medium: Memory, sizeLimit: 1Mi}}
      containers:
        - name: server
          image: tumbledown:2.0.0
          args: [serve, dungeon, --rooms=8, "--listen=:47800", "--advertise=play.example.org:47800", "--metrics=:17800"]
          # Whoever has an invite can join, so they go to a file, and not to the pod's log.
          env:
            - {name: TUMBLEDOWN_INVITES, value: /run/invites/invites.jsonl}
          volumeMounts:
            - {name: invites, mountPath: /run/invites}
          ports:
            - {name: game, containerPort: 47800, protocol: UDP}
            - {name: metrics, containerPort: 17800, protocol: TCP}
          # There is no CPU limit, as throttling would hold up every room's ticks.
          resources:
            requests: {cpu: 500m, memory: 192Mi}
            limits: {memory: 512Mi}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          # A restart ends every game, so this is patient.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: tumbledown
spec:
  type: LoadBalancer
  # The server limits handshakes by the guest's address, which this keeps.
  externalTrafficPolicy: Local
  selector:
    app.kubernetes.io/name: tumbledown
  ports:
    - {name: game, port: 47800, targetPort: game, protocol: UDP}
