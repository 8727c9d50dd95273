package climb

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// stock is what a crag has been given.
type stock struct {
	players  int32        `help:"How many players the crag has been stocked for."`
	lift     float32      `unit:"kg" help:"The weight that it has been stocked for."`
	monsters float32      `unit:"kg" help:"What its monsters weigh, those that are to come back too."`
	dealt    int32        `help:"How many times a kind of monster has had its turn."`
	absent   [32]absentee `help:"The monsters that are to come back."`
}

type absentee struct {
	prefab world.Prefab `help:"What it is."`
	due    world.Tick   `help:"The clock at which it comes back."`
}

// supply is on what a den or a stash has given.
type supply struct {
	from ecs.Entity `help:"That den or stash."`
}

var supplies = ecs.NewState[supply]("supplied", "A crag replaces it when it is gone.")

const (
	packMass = 40 // kg: a lighter monster comes in a pack, and is no way to fill the bucket
	packSize = 3
)

// restock keeps the crag's monsters and props at their shares of the lift's weight.
func (c crag) restock() {
	const replaceEvery = 5 // s
	s := &c.stock
	if players := int32(min(max(player.Count(c.f), 1), countedPlayers)); players > s.players {
		s.players = players
		c.addMonsters()
		for c.addProp() {
		}
	}
	if c.clock%world.Ticks(replaceEvery) == 0 {
		c.addMonsters()
		c.addProp()
	}
	if first := s.absent[0]; first.prefab != 0 && c.clock >= first.due {
		_ = slices.Delete(s.absent[:], 0, 1) // It zeroes the end.
		c.addMonster(first.prefab, 0)
	}
}

// keptCargo returns the mass of what came up with the lift, and of what has been found and brought aboard since.
func (c crag) keptCargo() (mass float32) {
	for _, prefab := range ecs.Listed(c.arrived.cargo[:]) {
		mass += prefabMass(c.f, prefab)
	}
	for e, h := range handlings.All(c.f) {
		if h.found && within(deck, c.dock.Unapply(c.f.Center(e))) {
			mass += c.f.Mass(e)
		}
	}
	return mass
}

// addMonsters deals the crag's kinds in turn. A pack comes only once, unless there is nothing else.
func (c crag) addMonsters() {
	const fewest, mostTurns = 2, 200
	s, kinds := &c.stock, ecs.Listed(c.plan.Monsters[:])
	isPack := func(kind world.Prefab) bool { return prefabMass(c.f, kind) < packMass }
	onlyPacks := !slices.ContainsFunc(kinds, func(kind world.Prefab) bool { return !isPack(kind) })
	s.lift = geom.Max(s.lift, c.tare()+c.keptCargo())
	wanted := float32(s.lift * c.config.MonsterShare)
	for len(kinds) > 0 && s.dealt < mostTurns && (s.monsters < wanted || int(s.dealt) < max(fewest, len(kinds))) {
		kind, count := kinds[int(s.dealt)%len(kinds)], 1
		if isPack(kind) {
			count = packSize
			if int(s.dealt) >= len(kinds) && !onlyPacks {
				count = 0
			}
		}
		s.dealt++
		var den ecs.Entity
		for range count {
			den = c.addMonster(kind, den)
			s.monsters += prefabMass(c.f, kind)
		}
	}
}

// addMonster puts one at a den, or for zero at the emptiest, and returns which.
func (c crag) addMonster(kind world.Prefab, den ecs.Entity) ecs.Entity {
	if den == 0 {
		den = emptiest(c, Dens, c.arrived.dice(forDens, 0), func(d *Den) float32 { return d.Holds })
	}
	// Early falls may take every den, and must not leave the party minutes with nothing to do.
	if den == 0 && c.decay.lost > 0 && c.clock < c.calm() {
		den = c.furthestSlab()
	}
	c.supply(kind, den)
	return den
}

// recall has a monster that is about to go come back later.
func (c crag) recall(e ecs.Entity) {
	absent, prefab := &c.stock.absent, world.Nodes.Get(c.f, e).Prefab
	if count := len(ecs.Listed(absent[:])); prefab != 0 && count < len(absent) {
		absent[count] = absentee{prefab, c.clock + world.Ticks(c.config.ReturnTime)}
	}
}

// addProp adds a prop if there are too few, and reports whether it has. The first few are the stashes' own,
// to be thrown. The rest is ballast, or a full party would have more crates than the bucket holds.
func (c crag) addProp() bool {
	const spare, mostProps = 2, 200
	f := c.f
	var mass float32
	var count, own int32
	_, level := liftOf(f)
	for e := range supplies.All(f) {
		if monster.Monsters.Has(f, e) {
			continue
		}
		count++ // even one that weighs nothing, or there would be no end to them
		if f.Physics.Enabled(f.Body(e)) {
			mass += f.Mass(e)
			if world.Nodes.Get(f, e).Prefab != level.Ballast {
				own++
			}
		}
	}
	missing := float32(c.stock.lift*c.config.PropShare) - mass
	stash := emptiest(c, Stashes, c.arrived.dice(forStashes, 0), func(s *Stash) float32 { return s.Holds })
	if stash == 0 || count >= mostProps {
		return false
	}
	prefab := Stashes.Get(f, stash).Prefab
	if own >= spare+c.stock.players && missing >= prefabMass(f, level.Ballast) && level.Ballast != 0 {
		prefab = level.Ballast
	}
	if missing <= prefabMass(f, prefab)/2 {
		return false
	}
	return c.supply(prefab, stash)
}

// emptiest returns the den or stash that has given the least for its size, of those that still have a floor.
// The dice break ties.
func emptiest[T any](c crag, kind *ecs.Component[T], dice *geom.Random, holds func(*T) float32) (best ecs.Entity) {
	var least float32
	for marker, value := range kind.All(c.f) {
		given := dice.Between(0, 1)
		for e, s := range supplies.All(c.f) {
			if s.from == marker {
				given += c.f.Mass(e)
			}
		}
		fill := given / holds(value)
		if holds(value) > 0 && (best == 0 || fill < least) && hasFloor(c.f, c.f.Pose(marker).Position) {
			best, least = marker, fill
		}
	}
	return best
}

// supply spawns a prefab at a den or stash, and reports whether it has.
func (c crag) supply(prefab world.Prefab, marker ecs.Entity) bool {
	f := c.f
	if marker == 0 || !f.HasRoomFor(prefab) {
		return false
	}
	pose := f.Pose(marker)
	pose.Orientation = pose.Orientation.Heading()
	e := f.Spawn(prefab, world.Name{}, pose, 0)
	if e == 0 {
		return false
	}
	if !c.putBeside(e, pose.Position) {
		f.Move(e, pose.Mul(geom.At(geom.Up(2))))
	}
	supplies.Set(f, e, supply{marker})
	return true
}
