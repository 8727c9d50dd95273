package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Senses is what an enemy goes by.
type Senses struct {
	Home, Lookout geom.Vec3 // where its ranges are measured from, and where it looks for players from
	Target        ecs.Entity
	Sees          func(ecs.Entity) bool // from the lookout, at any distance
}

// Sense returns an enemy's senses, for the inspector.
func Sense(f *world.Frame, e ecs.Entity) Senses {
	enemy := *Enemies.Get(f, e)
	enemy.home.Value = enemy.home.Or(f.Pose(e).Position)
	m := mind{Enemy: &enemy, f: f, self: e}
	return Senses{enemy.home.Value, m.lookout(), enemy.target, func(other ecs.Entity) bool {
		return m.sees(m.lookout(), other)
	}}
}

// fromHome returns how far it is from home.
// Within a storey, height does not count: home may be where it was dropped from.
func (m mind) fromHome() geom.Vec3 {
	const storey = 2.5 // m
	away := m.f.Pose(m.self).Position.Sub(m.home.Value)
	if geom.Abs(away.Y) < storey {
		return away.Flat()
	}
	return away
}

func (m mind) wayTo(e ecs.Entity) geom.Vec3 { return ragdoll.Center(m.f, e).Sub(m.f.Center(m.self)) }

// closestPlayer returns the closest of the players who are within a distance of its home, and in sight from there.
func (m mind) closestPlayer(within float32, except ecs.Entity) (closest ecs.Entity) {
	eyes := m.lookout()
	var least float32
	for e := range player.Players.All(m.f) {
		if e == except || !player.IsPlayer(m.f, e) || m.f.Pose(e).Position.Distance(m.home.Value) > within {
			continue
		}
		if distance := m.wayTo(e).Length(); (closest == 0 || distance < least) && m.sees(eyes, e) {
			closest, least = e, distance
		}
	}
	return closest
}

// lookout is where its eyes would be at home.
func (m mind) lookout() geom.Vec3 {
	return m.home.Value.Add(player.Gaze(m.f, m.self).Position.Sub(m.f.Pose(m.self).Position))
}

// sees counts a head over a wall too.
func (m mind) sees(from geom.Vec3, e ecs.Entity) bool {
	return !m.f.Blocked(from, ragdoll.Center(m.f, e)) ||
		!ragdoll.Owners.Has(m.f, e) && !m.f.Blocked(from, player.Gaze(m.f, e).Position)
}

// pickTarget takes the closest player for its target, and reports whether there is one.
func (m mind) pickTarget() bool {
	if m.f.Tick >= m.shunUntil {
		m.shunned = 0
	}
	// Never beyond where it gives up, or it would start and stop in every tick.
	found := m.closestPlayer(geom.Min(m.config.AggroRange, m.config.DeaggroRange), m.shunned)
	if found != 0 {
		m.target = found
	}
	return found != 0
}

func (m mind) keepsTarget() bool {
	return m.f.Stores().Alive(m.target) && m.f.Pose(m.target).Position.Distance(m.home.Value) <= m.config.DeaggroRange
}

// canTouch reports whether the target is within a distance, with no wall between.
func (m mind) canTouch(distance float32) bool {
	return m.wayTo(m.target).Length() <= distance && !m.f.Blocked(m.f.Center(m.self), ragdoll.Center(m.f, m.target))
}
