// Package impact knocks down the characters that a fast body hits, and tells the
// view when bodies hit something hard. It imports player, ragdoll and grab.
package impact

import (
	"cmp"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// The events. Their Entity is the prop or fallen character, and Other is what it met.
var (
	ObjectImpact  = world.NewPredictedEvent("object_impact")
	RagdollImpact = world.NewPredictedEvent("ragdoll_impact")
)

// System turns the physics' impacts into knockdowns and events.
var System = world.System{
	Name: "impact_ragdoll", Help: "Knocks down the characters that a fast body hits, and reports hard knocks.",
	Run:        func(f *world.Frame) { report(f); knockDown(f) },
	Components: []ecs.Kind{spentLoads},
}

// knocks is working memory for a tick's events.
type knocks struct{ events []world.Event }

// report emits the hardest knock of each prop and ragdoll. One landing is one thud, however
// many legs or limbs it is on, and however many pieces the floor is made of.
func report(f *world.Frame) {
	k := world.Scratch[knocks](f)
	k.events = appendKnocks(k.events[:0], f)
	slices.SortStableFunc(k.events, func(a, b world.Event) int {
		return cmp.Or(cmp.Compare(a.Entity, b.Entity), cmp.Compare(b.Speed, a.Speed))
	})
	for i, event := range k.events {
		if i == 0 || event.Entity != k.events[i-1].Entity {
			f.Emit(event)
		}
	}
}

func appendKnocks(events []world.Event, f *world.Frame) []world.Event {
	const softest = 2 // m/s
	for _, impact := range f.Physics.Impacts() {
		a, b := impact.A, impact.B
		if impact.Speed < softest || f.Owner(a) == 0 || f.Owner(b) == 0 {
			continue
		}
		if rank(f, a) < rank(f, b) {
			a, b = b, a
		}
		event := world.Event{
			Kind: ObjectImpact, Entity: ragdoll.Whole(f, f.Owner(a)), Other: ragdoll.Whole(f, f.Owner(b)),
			Position: impact.Position, Speed: impact.Speed,
		}
		if rank(f, a) == limb {
			event.Kind = RagdollImpact
		}
		if rank(f, a) != unremarkable && event.Entity != event.Other {
			events = append(events, event)
		}
	}
	return events
}

// Of two bodies that meet, the event is about the one that ranks higher.
const (
	unremarkable = iota // the level, or a character on its feet
	prop
	limb
)

func rank(f *world.Frame, body physics.BodyID) int {
	switch e := f.Owner(body); {
	case ragdoll.Whole(f, e) != e:
		return limb
	case f.Physics.Motion(body) == physics.Dynamic && !world.Bodies.Get(f, e).Upright:
		return prop
	}
	return unremarkable
}
