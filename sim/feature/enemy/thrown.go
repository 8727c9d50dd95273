package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
)

// squirm is all that one can do that has been picked up standing. In the end it gets free.
func (b *brain) squirm() State {
	if b.State == monster.Held && b.isDue() {
		grab.ReleaseGrabbed.Raise(b.f, b.self)
		return Return
	}
	return monster.Held
}

// fly stays in one piece until it hits something, so that all of its weight is in the blow.
func (b *brain) fly() State {
	const thrown, clawing = 5, 2 // m/s; how many times its momentum another monster feels
	f, body := b.f, b.f.Body(b.self)
	var other ecs.Entity
	velocity := f.Physics.Velocity(body)
	for _, impact := range f.Physics.Impacts() {
		switch body {
		case impact.A:
			other, velocity = f.Owner(impact.B), impact.VelocityA
		case impact.B:
			other, velocity = f.Owner(impact.A), impact.VelocityB
		}
	}
	switch {
	case b.State == monster.Held && velocity.Length() < thrown:
		return Return
	case other == 0 && !ground.Trackers.Get(f, b.self).Touching():
		return monster.Thrown
	}
	if monster.Monsters.Has(f, other) && velocity.Length() >= thrown {
		momentum := clawing * f.Mass(b.self) * velocity.Length()
		ragdoll.Knock.Raise(f, ragdoll.Hit{Character: other, By: b.self, Momentum: momentum, Blow: velocity})
	}
	fell(f, b.self, velocity)
	if ragdoll.Owners.Has(f, b.self) {
		return monster.Down
	}
	return Return
}
