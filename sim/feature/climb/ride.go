package climb

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// kickBrake starts the ride, at a kick from aboard while the bucket is the heavier. The brake takes that kick, and
// any that friends began at the same time, or on so small a deck they would send somebody overboard.
func (c crag) kickBrake(kick *attack.Kick) {
	const together = 1 // s
	if !player.IsPlayer(c.f, kick.Kicker) || !c.isAboard(kick.Kicker) {
		return
	}
	if c.phase == Loading && c.tips() {
		c.release(kick.Kicker)
	}
	kick.Absorbed = c.phase == Riding && c.clock < c.since+world.Ticks(together)
}

func (c crag) release(kicker ecs.Entity) {
	f := c.f
	c.shutBucket()
	c.enter(Riding)
	next := c.arrived
	next.number++
	c.choices, _ = next.offer(f.Library())
	f.Settings().FallY -= float32(c.config.RideSpeed * c.config.RideTime) // What is in the bucket has not fallen.
	f.Emit(world.Event{Kind: LiftRose, Entity: kicker, Position: c.dock.Position, Text: c.title()})
}

func (c crag) shutBucket() {
	for e := range c.f.Family(c.bucket) {
		monster.Hoards.Remove(c.f, e)
	}
	for e := range inmates.All(c.f) {
		if monster.Monsters.Has(c.f, e) {
			keepLimp(c.f, e, c.config.RideTime)
		}
	}
}

func (c crag) ride() {
	const pickUp, slabEvery = 1.5, 0.5 // s
	f, time := c.f, (c.clock - c.since).Seconds()
	speed := float32(c.config.RideSpeed * geom.Min(time/pickUp, 1))
	if player.Count(f) == 0 || time >= c.config.RideTime {
		speed = 0
	}
	f.Physics.SetVelocity(f.Body(c.lift), geom.Up(speed))
	f.Physics.SetVelocity(f.Body(c.bucket), geom.Up(-speed))
	c.loosen(slabEvery)
	c.dropLoosened()
	if time >= c.config.RideTime {
		c.reachTop()
	}
}

// votes returns how many stand on the left half of the deck, and how many on the right.
func (c crag) votes() (votes [2]int) {
	for avatar := range player.Players.All(c.f) {
		if player.IsPlayer(c.f, avatar) && c.isAboard(avatar) {
			votes[SideOf(c.f.Pose(c.lift), ragdoll.Center(c.f, avatar))]++
		}
	}
	return votes
}

// SideOf returns which choice a place on the lift votes for: 0 toward its −X, and 1 toward its +X.
func SideOf(lift geom.Pose, place geom.Vec3) int {
	if lift.Unapply(place).X < 0 {
		return 0
	}
	return 1
}

func (c crag) choice() int {
	if votes := c.votes(); votes[1] > votes[0] {
		return 1
	}
	return 0
}

// reachTop pays for those who were left behind, and goes on to the next crag.
func (c crag) reachTop() {
	f := c.f
	for avatar := range player.Players.All(f) {
		if player.IsPlayer(f, avatar) && !c.isAboard(avatar) {
			c.tally(avatar).LeftBehind++
			c.ropes--
		}
	}
	if c.ropes < 0 {
		c.ropes = 0
		c.end(OutOfRope)
		return
	}
	next := c.arrived
	next.cargo = c.takeCargo()
	next.number++
	next.ropes = c.ropes
	next.ticks += c.clock
	next.tallies = c.tallies
	if stage := int(c.choices[c.choice()].Stage); stage > 0 {
		next.leaveFor(f, stage)
		return
	}
	c.arrived.cargo = next.cargo
	c.end(Won)
}

// takeCargo lists what rides up, gold first. Only a built-in prefab is sure to be known on the next crag.
func (c crag) takeCargo() (cargo [maxCargo]world.Prefab) {
	f := c.f
	var gold, rest []world.Prefab
	for _, e := range world.Scratch[loads](f).lift {
		prefab := world.Nodes.Get(f, e).Prefab
		switch {
		case prefab == 0 || player.IsPlayer(f, e) || !c.isKnownAbove(prefab):
		case Golds.Has(f, e):
			gold = append(gold, prefab)
			c.creditGold(e)
		default:
			rest = append(rest, prefab)
		}
	}
	copy(cargo[:], slices.Concat(gold, rest))
	return cargo
}

func (c crag) isKnownAbove(prefab world.Prefab) bool {
	library := c.f.Library()
	return slices.Contains(library.First().PrefabNames(), library.String(world.Text(prefab)))
}

// creditGold leaves out what came up with the lift, which was credited below.
func (c crag) creditGold(e ecs.Entity) {
	if h := handlings.Get(c.f, e); h != nil && h.found {
		c.share(e, Golds.Get(c.f, e).Worth, func(t *Tally) *int32 { return &t.Gold })
	}
}
