# A fleet of servers with eight rooms each. Set `image` to your push of the Dockerfile's image.
# docs/guides/fleets.md goes from a cluster to an invite.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tumbledown
spec:
  replicas: 2 # until the autoscaler takes over
  scheduling: Packed
  template:
    spec:
      ports:
        - {name: game, portPolicy: Dynamic, containerPort: 47800, protocol: UDP}
      # A failure ends every game on the server, so this is patient.
      health: {initialDelaySeconds: 60, periodSeconds: 5, failureThreshold: 6}
      counters:
        rooms: {count: 0, capacity: 8} # in use, of --rooms
        invites: {count: 0, capacity: 200} # handed out so far; after the last, a server plays its games out and stops
      sdkServer: {logLevel: Info} # At Debug, the sidecar would log the invites.
      template:
        spec:
          terminationGracePeriodSeconds: 1830 # a little more than --drain
          containers:
            - name: server
              image: tumbledown:2.0.0
              args: [serve, dungeon, --agones, --rooms=8, --seats=4, --drain=30m, "--listen=:47800", "--metrics=:17800"]
              # The image would write the invites to a file too.
              env:
                - {name: TUMBLEDOWN_INVITES, value: ""}
              ports:
                - {name: metrics, containerPort: 17800, protocol: TCP}
              # There is no CPU limit, as throttling would hold up every room's ticks.
              resources:
                requests: {cpu: 250m, memory: 192Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
