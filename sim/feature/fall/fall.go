// Package fall deals with whatever drops off the map. It imports ground, ragdoll, grab and enemy.
package fall

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Respawned is the event for coming back after a fall.
var Respawned = world.NewSyncedEvent("fall_respawned")

// System kills a fallen enemy, brings back what has a ground tracker, and destroys the rest.
var System = world.System{Name: "fall", Help: "Deals with whatever drops off the map.", Run: run}

func run(f *world.Frame) {
	fallY := f.Settings().FallY
	for _, body := range f.Awake() {
		if f.Physics.Pose(body).Position.Y >= fallY || f.Physics.Motion(body) != physics.Dynamic {
			continue
		}
		switch whole := ragdoll.Whole(f, f.Owner(body)); {
		case ragdoll.Core(f, whole) != f.Owner(body): // A ragdoll has fallen when its hips have.
		case enemy.Enemies.Has(f, whole):
			enemy.Death.Raise(f, whole)
		case ground.Trackers.Has(f, whole):
			respawn(f, whole)
		default:
			f.Destroy(whole)
		}
	}
}

func respawn(f *world.Frame, e ecs.Entity) {
	grab.DropHeld.Raise(f, e)
	grab.ReleaseGrabbed.Raise(f, e)

	pose, safeSpot := f.Pose(e), ground.Trackers.Get(f, e).SafeSpot()
	spot, _ := f.FreeSpot(e, safeSpot, safeSpot.Add(f.Physics.Center(f.Body(e)).Sub(pose.Position)))
	if ragdoll.Owners.Has(f, e) {
		spot.Y += pose.Position.Y - lowestLimb(f, e)
	}
	f.Move(e, geom.Pose{Position: spot, Orientation: pose.Orientation})
	for member := range f.Family(e) {
		f.Physics.SetVelocity(f.Body(member), geom.Vec3{})
		f.Physics.SetAngularVelocity(f.Body(member), geom.Vec3{})
	}
	f.Emit(world.Event{Kind: Respawned, Entity: e, Position: spot})
}

// lowestLimb returns a height that all of a ragdoll is above.
func lowestLimb(f *world.Frame, character ecs.Entity) float32 {
	const limbReach = 0.3 // m, from its centre
	lowest := f.Center(ragdoll.Core(f, character)).Y
	for limb := range ragdoll.Parts(f, character) {
		lowest = geom.Min(lowest, f.Center(limb).Y)
	}
	return lowest - limbReach
}
