package climb

import (
	"iter"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// The spaces that count as in the bucket and on the lift, from their origins.
var (
	tub  = geom.Box{Min: geom.V(-1.8, -2, -3.6), Max: geom.V(1.8, 1.6, -0.1)}
	deck = geom.Box{Min: geom.V(-2.1, -0.3, -2.1), Max: geom.V(2.1, 7, 2.1)}
)

// scales is the last weighing, in kg.
type scales struct {
	bucket  float32 `unit:"kg" help:"All that is in the bucket."`
	cargo   float32 `unit:"kg" help:"All that is on the lift, but for players."`
	ashore  float32 `unit:"kg" help:"The players who are not on the lift."`
	ballast float32 `unit:"kg" help:"Those of them who are in the bucket."`
	aboard  uint32  `help:"A bit for each player who is on the lift."`
}

// loads is working memory: the things of the last weighing.
type loads struct{ bucket, lift []ecs.Entity }

// lightest is the least mass that counts, in kg. A hat has less.
const lightest = 1

func (c crag) weigh() {
	f, l := c.f, world.Scratch[loads](c.f)
	l.bucket = appendInside(l.bucket[:0], f, c.bucket, tub)
	l.lift = appendInside(l.lift[:0], f, c.lift, deck)
	s := scales{}
	l.bucket = slices.DeleteFunc(l.bucket, func(e ecs.Entity) bool { return isOnlyAbove(f, c.bucket, e) })
	for _, e := range l.bucket {
		s.bucket += f.Mass(e)
	}
	for _, e := range l.lift {
		if !player.IsPlayer(f, e) {
			s.cargo += f.Mass(e)
		}
	}
	for avatar, p := range player.Players.All(f) {
		switch {
		case p.Number() < 0:
		case c.isAboard(avatar):
			s.aboard |= 1 << p.Number()
		case slices.Contains(l.bucket, avatar):
			s.ballast += f.Mass(avatar)
			s.ashore += f.Mass(avatar)
		default:
			s.ashore += f.Mass(avatar)
		}
	}
	c.scales = s
}

// appendInside appends each loose thing that a vessel's trigger notices and whose middle is in a space, once.
// Debris does not count, as what it was is replaced.
func appendInside(things []ecs.Entity, f *world.Frame, vessel ecs.Entity, space geom.Box) []ecs.Entity {
	if !f.Stores().Alive(vessel) {
		return things
	}
	for visit := range f.Visits(vessel) {
		if f.Physics.Motion(visit.Body) == physics.Dynamic {
			things = append(things, ragdoll.Whole(f, f.Owner(visit.Body)))
		}
	}
	slices.Sort(things)
	pose := f.Pose(vessel)
	return slices.DeleteFunc(slices.Compact(things), func(e ecs.Entity) bool {
		return !within(space, pose.Unapply(ragdoll.Center(f, e))) || breakable.Pieces.Has(f, e) ||
			f.Mass(e) < lightest
	})
}

// isOnlyAbove reports whether a thing is over the bucket's rim, and held or in the air rather than on a heap.
func isOnlyAbove(f *world.Frame, bucket, e ecs.Entity) bool {
	if ragdoll.Center(f, e).Y < f.Pose(bucket).Position.Y {
		return false
	}
	if grab.Carrier(f, e) != 0 {
		return true
	}
	for _, normal := range contacts(f, e) {
		if normal.Y > 0 {
			return false
		}
	}
	return true
}

// contacts yields each body that touches a prop or a character, and the way that it pushes.
func contacts(f *world.Frame, e ecs.Entity) iter.Seq2[physics.BodyID, geom.Vec3] {
	const touching = 0.03 // m
	return func(yield func(physics.BodyID, geom.Vec3) bool) {
		for part := range ragdoll.Parts(f, e) {
			for _, touch := range f.Touches(f.Body(part)) {
				isOther := ragdoll.Whole(f, f.Owner(touch.Other)) != e
				if isOther && touch.Separation < touching && !yield(touch.Other, touch.Normal) {
					return
				}
			}
		}
	}
}

func within(space geom.Box, point geom.Vec3) bool {
	return space.Contains(geom.Box{Min: point, Max: point})
}

// isAboard counts a player who hangs from the lift, or from a friend who does.
func (c crag) isAboard(avatar ecs.Entity) bool {
	const dangle, reach = 6, 1.2 // m
	space := deck
	if c.f.Pose(c.lift).Position.Y > c.dock.Position.Y+dangle+reach {
		space = space.Pad(reach)
		space.Min.Y = -dangle
	}
	return within(space, c.f.Pose(c.lift).Unapply(ragdoll.Center(c.f, avatar)))
}

// tare returns what the lift outweighs the empty bucket by, with a party aboard and no cargo.
func (c *Config) tare(players, number, tier int32) float32 {
	each := c.BaseWeight + float32(c.CragWeight*float32(number))
	return float32(float32(min(max(players, 1), countedPlayers)) * each * (1 + float32(c.TierStep*float32(tier-1))))
}

func (c crag) tare() float32 {
	return c.config.tare(int32(player.Count(c.f)), c.arrived.number, c.arrived.tier)
}

// tips reports whether the bucket outweighs the lift with those who are on it now.
func (c crag) tips() bool { return c.scales.bucket > c.tare()+c.scales.cargo-c.scales.ashore }
