// Package sleepzone keeps a bridge awake while it is crossed. It imports player and ragdoll.
package sleepzone

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// Zones marks a trigger that keeps every body in it awake while a player is in it too.
var Zones = ecs.NewComponent[struct{}]("sleep_zone",
	"While a player is in this trigger, nothing in it sleeps.", world.Colliders)

// System wakes them.
var System = world.System{
	Name: "sleep_zone", Help: "Keeps a bridge awake while a player is on it.",
	Run:        run,
	Components: []ecs.Kind{Zones},
}

func run(f *world.Frame) {
	isPlayer := func(m world.Meeting) bool { return player.IsPlayer(f, ragdoll.Whole(f, m.Entity)) }
	for zone := range Zones.All(f) {
		if inside := f.Meetings(zone); slices.ContainsFunc(inside, isPlayer) {
			for _, meeting := range inside {
				f.Physics.Wake(f.Body(meeting.Entity))
			}
		}
	}
}
