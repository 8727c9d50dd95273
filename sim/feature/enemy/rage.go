package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// IsEnraged reports whether kicks have angered a monster, so that more will not fell it.
func IsEnraged(f *world.Frame, e ecs.Entity) bool {
	m := minds.Get(f, e)
	return m != nil && m.rageUntil != 0
}

// provoke answers a kick, or anything else that hits a monster.
func provoke(f *world.Frame, hit ragdoll.Hit) {
	if !minds.Has(f, hit.Character) || monster.Meals.Has(f, hit.By) { // A kick may have begun before the gulp.
		return
	}
	freeFriends(f, hit.Character)
	b := brainOf(f, hit.Character)
	if b.Round {
		b.rollFromKick(hit)
	}
	if player.AllControls.Has(f, hit.By) && (b.liesLoose() || b.rageUntil != 0) {
		b.enrage()
	}
}

// liesLoose reports whether it has been down for a moment, so that two who kick together do not wake it, and is in
// nobody's hands.
func (b *brain) liesLoose() bool {
	const moment = 0.5 // s
	return b.State == monster.Down && b.spent() > moment && ragdoll.Owners.Has(b.f, b.self) &&
		grab.Carrier(b.f, b.self) == 0
}

// enrage has an enemy whose config allows it spring up, and stand as firm as an ogre.
func (b *brain) enrage() {
	const firm = 150 // kg·m/s
	f, enemy := b.f, Enemies.Get(b.f, b.self)
	if enemy == nil || !Configs.Of(f, enemy.Config).RageTime.Set {
		return
	}
	if b.rageUntil == 0 {
		const advice = "Kicks only enrage the monster now. Throw something heavy at it!"
		f.Emit(world.Event{Kind: world.GameMessage, Entity: b.self, Text: advice})
	}
	b.rageUntil = f.After(Configs.Of(f, enemy.Config).RageTime.Value)
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: b.self})
	ragdoll.Brace.Raise(f, ragdoll.Bracing{Character: b.self, Momentum: firm})
}

// updateRage enrages one that is shoved along the floor, and calms one whose time is up or that has been felled.
func (b *brain) updateRage() {
	const longestShove = 20 // ticks
	switch {
	case b.State != monster.Down:
		b.shovedTicks = 0
	case Enemies.Has(b.f, b.self) && b.liesLoose() && b.isShoved():
		b.shovedTicks++
	}
	if b.rageUntil != 0 && (b.f.Tick >= b.rageUntil || ragdoll.Owners.Has(b.f, b.self)) {
		b.calm()
	}
	if b.shovedTicks > longestShove {
		b.enrage()
	}
}

func (b *brain) calm() {
	b.rageUntil = 0
	ragdoll.Brace.Raise(b.f, ragdoll.Bracing{Character: b.self})
}

// isShoved reports whether it slides before a player who walks into it.
func (b *brain) isShoved() bool {
	const sliding, near = 1.5, 1.3 // m/s, m
	_, velocity := ragdoll.Momentum(b.f, b.self)
	for e := range player.Players.All(b.f) {
		way := ragdoll.Center(b.f, b.self).Sub(b.f.Center(e))
		toward := way.Flat().Unit()
		speed := geom.Min(velocity.Dot(toward), b.f.Physics.Velocity(b.f.Body(e)).Dot(toward))
		if way.Length() < near && speed > sliding {
			return true
		}
	}
	return false
}
