package enemy

import (
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

func (b *brain) idle() State {
	const watchRange, displaced = 1.5, 1 // times the range of its senses; m
	b.step(geom.Vec3{})
	if b.pickTarget() {
		return Chase
	}
	if watched := b.closestPlayer(float32(watchRange*b.senses.Value.Range), false); watched != 0 {
		b.face(b.wayTo(watched))
	}
	if b.fromHome().Length() > displaced {
		return Return
	}
	return Idle
}

// hunt walks to the target, and hands over to the part that deals with it.
func (b *brain) hunt() State {
	if !b.keepsTarget() {
		b.step(geom.Vec3{})
		return Return
	}
	if b.swallow.Set && !b.felled && b.every(16) {
		b.pickFood(sniffRange)
	}
	down := ragdoll.Owners.Has(b.f, b.Target)
	hits := b.melee.Set && !down && player.AllControls.Has(b.f, b.Target)
	switch {
	case down && b.carry.Set:
		b.pursue()
		return Fetch
	case hits && b.canTouch(b.stretched(b.melee.Value.Range)):
		return b.beginAttack()
	case !hits && b.canEat(b.Target) && b.canTouch(b.swallow.Value.Range) && (!down || b.targetLiesCalm()):
		b.step(geom.Vec3{})
		b.Range = b.swallow.Value.Range
		return monster.Gape
	case !b.pursue():
		return Return
	}
	return Chase
}

// huntOn returns what follows a bout: the closest player, the last one, or home.
func (b *brain) huntOn() State {
	if b.pickTarget() || b.keepsTarget() {
		return Chase
	}
	return Return
}

func (b *brain) goHome() State {
	const home = 0.3 // m
	if !b.approach(b.Home) && !b.senses.Value.Guards {
		b.settle()
	}
	switch {
	case b.pickTarget():
		return Chase
	case b.fromHome().Length() < home:
		return Idle
	}
	return Return
}

// settle takes a new home, as the old one is gone or cut off. It is clear of the edge, if such a place is near.
func (b *brain) settle() {
	const near = 3 // m
	tracker := ground.Trackers.Get(b.f, b.self)
	if !tracker.Grounded() {
		return
	}
	home := b.f.Pose(b.self).Position
	if safe := tracker.SafeSpot(); safe != b.Home && safe.Distance(home) < near {
		home = safe
	}
	b.Home = home
	b.stuckTicks = 0
}
