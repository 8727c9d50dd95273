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
	// unlimited is the strength of hands that have no limit, in kg.
	unlimited = 1e30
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

// team is all who carry or drag one load, in one tick.
type team struct {
	load    ecs.Entity // a whole
	members [world.MaxPlayers]ecs.Entity
	count   int
	burden  float32
	manner  Manner
	stooped bool // one of them took hold of it down a drop
}

func teamOf(f *world.Frame, load ecs.Entity) team {
	t := team{load: load}
	var strength float32
	for e, grabber := range Holders(f, load) {
		if grabber.manner != Clinging && t.count < len(t.members) {
			t.members[t.count] = e
			t.count++
			strength += Strength(f, e).Or(unlimited)
			t.stooped = t.stooped || grabber.stooped
		}
	}
	if strength < unlimited {
		const rounding = 0.9999 // so that limbs which add up to the limit are within it
		mass, _ := ragdoll.Momentum(f, load)
		t.burden = mass * rounding / strength
	}
	switch {
	case t.burden <= 1 && t.count == 1:
		t.manner = Carried
	case t.burden <= 1:
		t.manner = Shared
	case t.burden <= hoistFactor && t.stooped:
		t.manner = Hoisted
	default:
		t.manner = Dragged
	}
	return t
}

func (t *team) all() []ecs.Entity { return t.members[:t.count] }

// share tells each member how the load is held, now that they are so many.
func (t *team) share(f *world.Frame) {
	for _, e := range t.all() {
		grabber := Grabbers.Get(f, e)
		grabber.burden = t.burden
		if grabber.manner != t.manner {
			grabber.turn = f.Pose(e).Orientation.Inverse().Mul(f.Pose(grabber.held).Orientation)
			setManner(f, e, grabber, t.manner)
			unleash(f, grabber)
		}
		if grabber.passes(f) && !f.Physics.Ignored(f.Body(e), f.Body(grabber.held)) {
			passThrough(f, e, t.load)
		}
		f.Physics.SetWeightless(f.Body(grabber.held), t.manner == Carried)
	}
}

func (t *team) work(f *world.Frame) {
	t.share(f)
	if t.manner == Carried {
		carry(f, t.members[0], Grabbers.Get(f, t.members[0]))
	} else {
		t.haul(f)
	}
}

// pace returns the m/s at which a load that cannot be lifted goes.
func pace(burden float32) float32 {
	const lightest, heaviest = 2.4, 1.1
	return geom.Lerp(lightest, heaviest, geom.Clamp((burden-1)/(DragFactor-1), 0, 1))
}
