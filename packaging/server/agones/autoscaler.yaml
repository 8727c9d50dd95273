# Keeps eight rooms free, in a fleet of two to a hundred servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tumbledown
spec:
  fleetName: tumbledown
  policy:
    type: Counter
    counter: {key: rooms, bufferSize: 8, minCapacity: 16, maxCapacity: 800}
