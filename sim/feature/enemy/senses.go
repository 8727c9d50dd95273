package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Outlook is what a monster goes by.
type Outlook struct {
	Home, Lookout geom.Vec3 // where its ranges are measured from, and where it looks for players from
	Target        ecs.Entity
	Sees          func(ecs.Entity) bool // from the lookout, at any distance
}

// Sense returns a monster's outlook, for the inspector.
func Sense(f *world.Frame, e ecs.Entity) Outlook {
	b := brainOf(f, e)
	b.gather(f, e)
	return Outlook{b.post(), b.lookout(), b.Target, func(other ecs.Entity) bool { return b.sees(b.lookout(), other) }}
}

// fromHome returns how far it is from home.
// Within a storey, height does not count: home may be where it was dropped from.
func (b *brain) fromHome() geom.Vec3 {
	const storey = 2.5 // m
	away := b.f.Pose(b.self).Position.Sub(b.Home)
	if geom.Abs(away.Y) < storey {
		return away.Flat()
	}
	return away
}

func (b *brain) wayTo(e ecs.Entity) geom.Vec3 { return ragdoll.Center(b.f, e).Sub(b.f.Center(b.self)) }

// post is where it measures the ranges of its senses from.
func (b *brain) post() geom.Vec3 {
	if b.senses.Value.Guards && b.housed {
		return b.Home
	}
	return b.f.Pose(b.self).Position
}

// lookout is where its eyes would be at its post.
func (b *brain) lookout() geom.Vec3 {
	return b.post().Add(player.Gaze(b.f, b.self).Position.Sub(b.f.Pose(b.self).Position))
}

// closestPlayer returns the closest of the players who are within a distance of its post, and in sight from there.
// It may be asked for only those that it would go for.
func (b *brain) closestPlayer(within float32, asPrey bool) (closest ecs.Entity) {
	if !b.senses.Set {
		return 0
	}
	post := b.post()
	var least float32
	for e := range player.Players.All(b.f) {
		if !player.IsPlayer(b.f, e) || b.f.Pose(e).Position.Distance(post) > within || asPrey && !b.wants(e) {
			continue
		}
		if distance := b.wayTo(e).Length(); (closest == 0 || distance < least) && b.sees(b.lookout(), e) {
			closest, least = e, distance
		}
	}
	return closest
}

// sees counts a head over a wall too.
func (b *brain) sees(from geom.Vec3, e ecs.Entity) bool {
	return !b.f.Blocked(from, ragdoll.Center(b.f, e)) ||
		!ragdoll.Owners.Has(b.f, e) && !b.f.Blocked(from, player.Gaze(b.f, e).Position)
}

// pickTarget takes the closest player for its target, or else food, and reports whether there is one.
func (b *brain) pickTarget() bool {
	if b.f.Tick >= b.shunUntil {
		b.shunned = 0
	}
	// Never beyond where it gives up, or it would start and stop in every tick.
	found := b.closestPlayer(geom.Min(b.senses.Value.Range, b.senses.Value.GiveUp), true)
	if found != 0 {
		b.Target = found
	}
	return found != 0 || b.swallow.Set && b.every(32) && b.pickFood(sniffRange)
}

func (b *brain) keepsTarget() bool {
	f := b.f
	switch {
	case !f.Stores().Alive(b.Target) || monster.Meals.Has(f, b.Target):
		return false
	case !player.AllControls.Has(f, b.Target):
		return b.canEat(b.Target) && b.wayTo(b.Target).Length() <= 2*sniffRange
	}
	return f.Pose(b.Target).Position.Distance(b.post()) <= b.senses.Value.GiveUp && (b.felled || !b.spares(b.Target))
}

// canTouch reports whether the target is within a distance, with no wall between.
func (b *brain) canTouch(distance float32) bool {
	return b.wayTo(b.Target).Length() <= distance && !b.f.Blocked(b.f.Center(b.self), ragdoll.Center(b.f, b.Target))
}

// isProp reports whether an entity is a loose thing that can be picked up, and is tied to nothing but a carrier.
func isProp(f *world.Frame, e ecs.Entity) bool {
	body := f.Body(e)
	return grab.Grabbables.Has(f, e) && f.Physics.Motion(body) == physics.Dynamic && f.Physics.Enabled(body) &&
		!ragdoll.Limbs.Has(f, e) && !monster.Monsters.Has(f, e) && !player.AllControls.Has(f, e) &&
		len(world.Joints.Of(f, e)) == 0 && (!f.Physics.Joined(body) || grab.Carrier(f, e) != 0)
}
