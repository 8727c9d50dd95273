package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const (
	// DragFactor is how many times its strength a character can drag.
	DragFactor = 3
	// hoistFactor is how many times its strength it can pull up a drop, with its legs and back.
	hoistFactor = 1.5
	// boundless is the strength of hands that have no limit, in kg.
	boundless = 1e30
)

// Strength returns the kilograms that a character lifts, if there is a limit. Monsters have no controls, and no limit.
func Strength(f *world.Frame, e ecs.Entity) ecs.Option[float32] {
	if grabber := Grabbers.Get(f, e); grabber != nil && player.AllControls.Has(f, e) {
		return Configs.Of(f, grabber.Config).Strength
	}
	return ecs.Option[float32]{}
}

func shares(f *world.Frame, e ecs.Entity) bool {
	return Configs.Of(f, Grabbers.Get(f, e).Config).Shared && player.AllControls.Has(f, e)
}

func grounded(f *world.Frame, e ecs.Entity) bool {
	tracker := ground.Trackers.Get(f, e)
	return tracker != nil && tracker.Grounded()
}

// crew is all who carry or drag one load, in one tick.
type crew struct {
	load    ecs.Entity // a whole
	members [world.MaxPlayers]ecs.Entity
	count   int
	burden  float32
	manner  Manner
	stooped bool // one of them took hold of it down a drop
}

func crewOf(f *world.Frame, load ecs.Entity) crew {
	c := crew{load: load}
	var strength float32
	for e, grabber := range Holders(f, load) {
		if grabber.manner != Clinging && c.count < len(c.members) {
			c.members[c.count] = e
			c.count++
			strength += Strength(f, e).Or(boundless)
			c.stooped = c.stooped || grabber.stooped
		}
	}
	if strength < boundless {
		const rounding = 0.9999 // so that limbs which add up to the limit are within it
		mass, _ := ragdoll.Momentum(f, load)
		c.burden = mass * rounding / strength
	}
	switch {
	case c.burden <= 1 && c.count == 1:
		c.manner = Carried
	case c.burden <= 1:
		c.manner = Shared
	case c.burden <= hoistFactor && c.stooped:
		c.manner = Hoisted
	default:
		c.manner = Dragged
	}
	return c
}

func (c *crew) all() []ecs.Entity { return c.members[:c.count] }

// share tells each member how the load is held, now that they are so many.
func (c *crew) share(f *world.Frame) {
	for _, e := range c.all() {
		grabber := Grabbers.Get(f, e)
		grabber.burden = c.burden
		if grabber.manner != c.manner {
			grabber.turn = f.Pose(e).Orientation.Inverse().Mul(f.Pose(grabber.held).Orientation)
			setManner(f, e, grabber, c.manner)
			unleash(f, grabber)
		}
		if grabber.passes(f) && !f.Physics.Ignored(f.Body(e), f.Body(grabber.held)) {
			passThrough(f, e, c.load)
		}
		f.Physics.SetWeightless(f.Body(grabber.held), c.manner == Carried)
	}
}

func (c *crew) work(f *world.Frame) {
	c.share(f)
	if c.manner == Carried {
		carry(f, c.members[0], Grabbers.Get(f, c.members[0]))
	} else {
		c.haul(f)
	}
}

// pace returns the m/s at which a load that cannot be lifted goes.
func pace(burden float32) float32 {
	const lightest, heaviest = 2.4, 1.1
	return geom.Lerp(lightest, heaviest, geom.Clamp((burden-1)/(DragFactor-1), 0, 1))
}
