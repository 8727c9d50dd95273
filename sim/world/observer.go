package world

import (
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Alteration is a component of an entity that has been added, replaced, edited or removed.
type Alteration struct {
	Entity ecs.Entity
	Kind   ecs.Kind
}

// Altered returns the last step's alterations. What a system writes through a pointer is none, and nor is what an
// entity has from its prefab. Like events, the list is no part of the state.
func (f *Frame) Altered() []Alteration { return f.altered }

// In these signals, an alteration of no kind stands for all that a new entity has.
var (
	added    = newVitalSignal[Alteration]()
	replaced = newVitalSignal[Alteration]()
	removing = newVitalSignal[Alteration]()
)

// OnAdd returns a handler that is called whenever an entity comes to have a kind of component:
// as its level loads, as it is spawned, or later.
func OnAdd(kind ecs.Kind, handle func(*Frame, ecs.Entity)) Handler {
	return added.Handle(ofKind(kind, handle))
}

// OnReplace returns a handler that is called when a component that an entity has is set again, or edited.
func OnReplace(kind ecs.Kind, handle func(*Frame, ecs.Entity)) Handler {
	return replaced.Handle(ofKind(kind, handle))
}

func ofKind(kind ecs.Kind, handle func(*Frame, ecs.Entity)) func(*Frame, Alteration) {
	return func(f *Frame, a Alteration) {
		if (a.Kind == kind || a.Kind == nil) && f.entities.Has(a.Entity, kind) {
			handle(f, a.Entity)
		}
	}
}

// OnRemove returns a handler that is called just before an entity loses a kind of component, and lives on.
// For one that goes whole, see [Destroying].
func OnRemove(kind ecs.Kind, handle func(*Frame, ecs.Entity)) Handler {
	return removing.Handle(ofKind(kind, handle))
}

// Observer makes f an [ecs.Holder] in which any component can be set or removed at any time. The physics follows, and
// an entity always has what its components need: that is added with its defaults, and takes them along when it goes.
func (f *Frame) Observer() ecs.Observer { return observer{f} }

type observer struct{ *Frame }

func (f observer) Removing(e ecs.Entity, kind ecs.Kind) {
	if kind == Nodes {
		f.Destroy(e)
		return
	}
	for _, other := range f.entities.Kinds() {
		if slices.Contains(other.Needs(), kind) {
			other.Remove(f, e)
		}
	}
	removing.Raise(f.Frame, Alteration{e, kind})
	if kind == Joints {
		f.unjoin(e)
	}
}

func (f observer) Changed(e ecs.Entity, kind ecs.Kind, had bool) {
	has := f.entities.Has(e, kind)
	f.altered = append(f.altered, Alteration{e, kind})
	switch {
	case kind == Joints:
		f.buildJoints(e)
	case kind != Bodies && kind != Colliders:
	case has != had:
		f.regroup(e, kind)
	case kind == Bodies:
		f.updateBody(e)
	default:
		f.buildShape(e)
	}
	if kind == Bodies {
		f.applyVelocity(e)
	}
	if kind == blockers || kind == Bodies && has != had {
		f.touchFamily(e)
	}
	if has && !had {
		f.supplyNeeds(e, kind)
		added.Raise(f.Frame, Alteration{e, kind})
	} else if has {
		replaced.Raise(f.Frame, Alteration{e, kind})
	}
}

func (f observer) supplyNeeds(e ecs.Entity, kind ecs.Kind) {
	for _, needed := range kind.Needs() {
		if f.entities.Alive(e) && !f.entities.Has(e, needed) &&
			f.mergeComponent(e, needed, &jsontree.Value{Kind: jsontree.Object}) == nil {
			f.Changed(e, needed, false)
		}
	}
}
