package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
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
	const thrown = 5 // m/s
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
		b.clout(other, velocity)
	}
	fell(f, b.self, 0, velocity)
	if ragdoll.Owners.Has(f, b.self) {
		return monster.Down
	}
	return Return
}

func (b *brain) clout(other ecs.Entity, velocity geom.Vec3) {
	fell(b.f, other, 0, velocity)
}
