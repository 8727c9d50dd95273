// Package drag pulls a body toward where the inspector's mouse has it. It imports ragdoll.
package drag

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/edit"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Lease is how many ticks a drag lasts unless it is asked for again,
// so that a player who drops out leaves nothing in the air.
const Lease = 120

type dragged struct {
	to    geom.Vec3  `unit:"m" help:"Where its centre of mass is pulled."`
	until world.Tick `help:"The tick at which it is let go."`
}

var drags = ecs.NewState[dragged]("dragged", "The inspector's mouse has hold of it.")

// System pulls each dragged body just before the physics moves it, so that nothing else has the last word.
var System = world.System{
	Name: "drag", Help: "Pulls what the inspector's mouse has hold of.",
	Stop:       letAllGo,
	Components: []ecs.Kind{drags},
	Handlers:   []world.Handler{edit.Dragging.Handle(take), world.Stepping.Handle(pull)},
}

func take(f *world.Frame, drag edit.Drag) {
	if drag.To.Set {
		drags.Set(f, drag.Entity, dragged{drag.To.Value, f.Tick + Lease})
	} else {
		drags.Remove(f, drag.Entity)
	}
}

func letAllGo(f *world.Frame) {
	for e := range drags.All(f) {
		drags.Remove(f, e)
	}
}

func pull(f *world.Frame, _ struct{}) {
	const stiffness, fastest, strength = 12, 25, 120 // 1/s, m/s, m/s²
	const spinKept, limbShare = 0.9, 0.08
	for e, d := range drags.All(f) {
		if f.Tick >= d.until {
			drags.Remove(f, e)
			continue
		}
		// It goes no faster than it can stop from, and pulls with so little force that a chain holds.
		way := d.to.Sub(ragdoll.Center(f, e))
		before := f.Physics.Velocity(f.Body(ragdoll.Core(f, e)))
		wanted := way.Scale(stiffness).Limit(geom.Min(fastest, geom.Sqrt(strength*way.Length())))
		velocity := before.Add(wanted.Sub(before).Limit(strength * world.Dt))
		// One limb cannot haul a whole body, so the others go a little of the way with it.
		for part := range ragdoll.Parts(f, ragdoll.Whole(f, e)) {
			body := f.Body(part)
			if part == ragdoll.Core(f, e) {
				f.Physics.SetVelocity(body, velocity)
				f.Physics.SetAngularVelocity(body, f.Physics.AngularVelocity(body).Scale(spinKept))
			} else {
				f.Physics.SetVelocity(body, f.Physics.Velocity(body).Lerp(wanted, limbShare))
			}
		}
	}
}
