# Hands out one room. In the answer, status.counters.invites.count is a number, N, and the room's invite is
# status.metadata.annotations["agones.dev/sdk-invite-N"].
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # A server that is in use fills up before a fresh one is begun, and the fullest first, so that the others run empty.
  priorities:
    - {type: Counter, key: rooms, order: Ascending}
  selectors:
    - matchLabels: {agones.dev/fleet: tumbledown}
      gameServerState: Allocated
      counters:
        rooms: {minAvailable: 1}
        invites: {minAvailable: 1}
    - matchLabels: {agones.dev/fleet: tumbledown}
      gameServerState: Ready
      counters:
        rooms: {minAvailable: 1}
        invites: {minAvailable: 1}
  counters:
    rooms: {action: Increment, amount: 1}
    invites: {action: Increment, amount: 1}
