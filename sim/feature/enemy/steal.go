package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// findsLoot takes the topmost prop of a hoard for its target, if it can get to that hoard's lip.
func (b *brain) findsLoot() bool {
	const retry = 3 // s
	f := b.f
	if !b.steal.Set || !b.every(32) || f.Tick < b.nextRaid {
		return false
	}
	for trigger, bounds := range hoardTriggers(f) {
		loot := b.topmostLoot(trigger)
		if loot == 0 {
			continue
		}
		if spot, found := b.lipOf(f.Pose(trigger), bounds, f.Center(loot)); found {
			b.Target = loot
			b.spot = spot
			b.holdOffRaids()
			return true
		}
		b.nextRaid = f.After(retry)
	}
	return false
}

func (b *brain) topmostLoot(trigger ecs.Entity) (loot ecs.Entity) {
	const still = 1 // m/s
	f := b.f
	for visit := range f.Visits(trigger) {
		e := f.Owner(visit.Body)
		if b.canSteal(e) && f.Physics.Velocity(visit.Body).Length() < still &&
			b.wayTo(e).Length() <= b.steal.Value.Range && (loot == 0 || f.Center(e).Y > f.Center(loot).Y) {
			loot = e
		}
	}
	return loot
}

func (b *brain) canSteal(e ecs.Entity) bool {
	return isProp(b.f, e) && b.f.Mass(e) <= b.steal.Value.Heaviest && grab.Carrier(b.f, e) == 0
}

// lipOf returns the place around a hoard that is nearest to the loot, of those that it can walk to.
func (b *brain) lipOf(pose geom.Pose, bounds geom.Box, loot geom.Vec3) (lip geom.Vec3, found bool) {
	const margin, leeway = 0.7, 1.6 // m
	navigator, from := b.f.Navigate(agent.Walker(b.f, b.self)), b.f.Pose(b.self).Position
	half := bounds.Size().Scale(0.5).Add(geom.V(margin, 0, margin))
	for _, side := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		place, on := navigator.Nearest(pose.Apply(bounds.Center().Add(side.Mul(half))), leeway+half.Y)
		if !on || found && place.Distance(loot) >= lip.Distance(loot) {
			continue
		}
		if _, reached := navigator.Route(from, place); reached {
			lip, found = place, true
		}
	}
	return lip, found
}

// holdOffRaids has one thief go at a time, with a rest between, however large the pack is.
func (b *brain) holdOffRaids() {
	for e := range Thieves.All(b.f) {
		if m := minds.Get(b.f, e); m != nil {
			m.nextRaid = b.f.After(b.steal.Value.Rest)
		}
	}
}

// keepsLoot reports whether the target is still there for the taking.
func (b *brain) keepsLoot() bool {
	if !b.canSteal(b.Target) {
		return false
	}
	_, hoarded := hoardUnder(b.f, b.f.Center(b.Target))
	return hoarded
}

func (b *brain) raid() State {
	const there, nearEnough = 0.3, 1.5 // m
	b.holdOffRaids()
	if !b.keepsLoot() {
		b.step(geom.Vec3{})
		return Return
	}
	moves, distance := b.approach(b.spot), b.spot.Distance(b.f.Pose(b.self).Position)
	switch {
	case distance < there || !moves && distance < nearEnough:
		return monster.Reach
	case !moves:
		return Return
	}
	return monster.Raid
}

// reach leans in, and then hauls the loot up past the lip and into its hands.
func (b *brain) reach() State {
	const longestHaul, speed, inHands, clearance = 2.5, 5, 0.6, 0.1 // s, m/s, m, m
	f := b.f
	b.holdOffRaids()
	b.step(geom.Vec3{})
	if !b.canSteal(b.Target) || !b.isDue() && !b.keepsLoot() || f.Tick > b.Until+world.Ticks(longestHaul) {
		return Return
	}
	b.face(b.wayTo(b.Target))
	if !b.isDue() {
		return monster.Reach
	}
	way := grab.HandPoint(f, b.self, player.Gaze(f, b.self)).Sub(f.Center(b.Target))
	if way.Length() < inHands {
		grab.Take.Raise(f, grab.Hold{Carrier: b.self, Object: b.Target})
		b.emit(monster.Stole, b.Target)
		return monster.Flee
	}
	if way.Y > inHands || f.Bottom(b.Target) < f.Bottom(b.self)+clearance && way.Y > 0 {
		way = geom.Up(1)
	}
	f.Physics.SetVelocity(f.Body(b.Target), way.Unit().Scale(speed))
	return monster.Reach
}

func (b *brain) flee() State {
	const home, toss = 0.5, 2 // m, m/s
	f := b.f
	b.holdOffRaids()
	moves := b.approach(b.Home)
	switch {
	case !b.holdsTarget():
		return Return
	case moves && b.fromHome().Length() > home:
		return monster.Flee
	}
	// Let go over its head, the loot would land on it. Behind it there is floor, as it came that way.
	f.Physics.SetVelocity(f.Body(b.Target), f.Pose(b.self).Orientation.Forward().Scale(-toss).Add(geom.Up(toss/2)))
	return Return
}
