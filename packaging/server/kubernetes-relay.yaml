# A relay. Set `image` to your push of the Dockerfile's image, and --advertise to a name for the Service's address.
# It passes the dry run of an API server of Kubernetes 1.34, and has never been applied to a cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tumbledown-relay
spec:
  # A host and its guests must meet in one process, so two must never stand behind one address.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: tumbledown-relay
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tumbledown-relay
    spec:
      automountServiceAccountToken: false
      containers:
        - name: relay
          image: tumbledown:2.0.0
          args: [relay, "--listen=:47801", "--advertise=relay.example.org:47801", "--metrics=:17801"]
          ports:
            - {name: relay, containerPort: 47801, protocol: UDP}
            - {name: metrics, containerPort: 17801, protocol: TCP}
          # There is no CPU limit, as throttling would hold up every game's datagrams.
          resources:
            requests: {cpu: 250m, memory: 64Mi}
            limits: {memory: 256Mi}
          readinessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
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
  name: tumbledown-relay
spec:
  type: LoadBalancer
  # The relay must see each player's own address: hosts and guests punch at it, and the quotas count by it.
  externalTrafficPolicy: Local
  selector:
    app.kubernetes.io/name: tumbledown-relay
  ports:
    - {name: relay, port: 47801, targetPort: relay, protocol: UDP}
