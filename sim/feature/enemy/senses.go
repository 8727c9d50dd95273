package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Outlook is what a monster goes by.
type Outlook struct {
	Home, Lookout geom.Vec3 // where its ranges are measured from, and where it looks for players from
	Target        ecs.Entity
	Sees          func(ecs.Entity) bool // from the lookout, at any distance
}

// Sense returns an enemy's senses, for the inspector.
func Sense(f *world.Frame, e ecs.Entity) Outlook {
	enemy := *Enemies.Get(f, e)
	enemy.home.Value = enemy.home.Or(f.Pose(e).Position)
	b := brain{Enemy: &enemy, f: f, self: e}
	return Outlook{enemy.home.Value, b.lookout(), enemy.target, func(other ecs.Entity) bool {
		return b.sees(b.lookout(), other)
	}}
}

// fromHome returns how far it is from home.
// Within a storey, height does not count: home may be where it was dropped from.
func (b brain) fromHome() geom.Vec3 {
	const storey = 2.5 // m
	away := b.f.Pose(b.self).Position.Sub(b.home.Value)
	if geom.Abs(away.Y) < storey {
		return away.Flat()
	}
	return away
}

func (b brain) wayTo(e ecs.Entity) geom.Vec3 { return ragdoll.Center(b.f, e).Sub(b.f.Center(b.self)) }

// closestPlayer returns the closest of the players who are within a distance of its home, and in sight from there.
func (b brain) closestPlayer(within float32, except ecs.Entity) (closest ecs.Entity) {
	eyes := b.lookout()
	var least float32
	for e := range player.Players.All(b.f) {
		if e == except || !player.IsPlayer(b.f, e) || b.f.Pose(e).Position.Distance(b.home.Value) > within {
			continue
		}
		if distance := b.wayTo(e).Length(); (closest == 0 || distance < least) && b.sees(eyes, e) {
			closest, least = e, distance
		}
	}
	return closest
}

// lookout is where its eyes would be at home.
func (b brain) lookout() geom.Vec3 {
	return b.home.Value.Add(player.Gaze(b.f, b.self).Position.Sub(b.f.Pose(b.self).Position))
}

// sees counts a head over a wall too.
func (b brain) sees(from geom.Vec3, e ecs.Entity) bool {
	return !b.f.Blocked(from, ragdoll.Center(b.f, e)) ||
		!ragdoll.Owners.Has(b.f, e) && !b.f.Blocked(from, player.Gaze(b.f, e).Position)
}

// pickTarget takes the closest player for its target, and reports whether there is one.
func (b brain) pickTarget() bool {
	if b.f.Tick >= b.shunUntil {
		b.shunned = 0
	}
	// Never beyond where it gives up, or it would start and stop in every tick.
	found := b.closestPlayer(geom.Min(b.config.AggroRange, b.config.DeaggroRange), b.shunned)
	if found != 0 {
		b.target = found
	}
	return found != 0
}

func (b brain) keepsTarget() bool {
	return b.f.Stores().Alive(b.target) && b.f.Pose(b.target).Position.Distance(b.home.Value) <= b.config.DeaggroRange
}

// canTouch reports whether the target is within a distance, with no wall between.
func (b brain) canTouch(distance float32) bool {
	return b.wayTo(b.target).Length() <= distance && !b.f.Blocked(b.f.Center(b.self), ragdoll.Center(b.f, b.target))
}
