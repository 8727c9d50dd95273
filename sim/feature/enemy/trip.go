package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// trips has it fall on its face if something is across its path, and reports whether it has.
func (b *brain) trips() bool {
	const ankle, lurch = 0.3, 1.5 // m, m/s
	f := b.f
	if !b.trip.Set {
		return false
	}
	pose := f.Pose(b.self)
	var cause ecs.Entity
	for _, body := range f.InSphere(pose.Position.Add(geom.Up(ankle)), b.trip.Value.Radius) {
		if b.canTripOn(body, pose) {
			cause = ragdoll.Whole(f, f.Owner(body))
		}
	}
	if cause == 0 {
		return false
	}
	fell(f, b.self, pose.Orientation.Forward())
	if !ragdoll.Owners.Has(f, b.self) {
		return false
	}
	ragdoll.Fling(f, b.self, pose.Orientation.Forward().Scale(lurch))
	b.emit(monster.Tripped, cause)
	return true
}

func (b *brain) canTripOn(body physics.BodyID, pose geom.Pose) bool {
	const knee, shin, plummets, recedes = 0.9, 0.4, -2, 0.3 // m, m, m/s, a cosine
	f := b.f
	if f.Physics.Motion(body) != physics.Dynamic || f.Physics.Asleep(body) {
		return false
	}
	e := f.Owner(body)
	whole := ragdoll.Whole(f, e)
	mass, velocity := ragdoll.Momentum(f, whole)
	height, away := f.Bottom(e)-pose.Position.Y, f.Center(e).Sub(pose.Position)
	switch {
	case world.Bodies.Get(f, e).Upright || mass < b.trip.Value.Lightest || away.Y < 0: // or it is what it stands on
		return false
	case grab.Carrier(f, e) != 0:
		return away.Y < knee || height < shin
	}
	// What it has pushed aside itself, or what has bounced off it, is on its way out.
	level := velocity.Flat()
	return height < shin && velocity.Y > plummets && level.Length() >= b.trip.Value.Speed &&
		level.Unit().Dot(away.Flat().Unit()) < recedes
}
