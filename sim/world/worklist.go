package world

import (
	"iter"
	"slices"

	"tumbledown/sim/ecs"
)

// Worklist holds those entities with a kind of component that have work to do, so that the idle ones cost nothing.
// One comes onto it when that component is added or edited, and when a source that it names switches.
// It stays until its system lets it rest.
type Worklist[T any] struct {
	// Marks is for the system to list among its Components.
	Marks *ecs.Component[struct{}]

	kind *ecs.Component[T]
}

// NewWorklist defines a worklist.
func NewWorklist[T any](kind *ecs.Component[T]) Worklist[T] {
	help := "Its " + kind.Name() + " has work to do."
	return Worklist[T]{ecs.NewState[struct{}](kind.Name()+"_awake", help, kind), kind}
}

// Handlers returns those that keep the list, and then some more, for the system to list.
func (l Worklist[T]) Handlers(more ...Handler) []Handler {
	return append([]Handler{OnAdd(l.kind, l.Wake), OnReplace(l.kind, l.Wake), heard.Handle(l.WakeReceivers)}, more...)
}

// All yields the entities that are on the list, in order.
func (l Worklist[T]) All(f *Frame) iter.Seq2[ecs.Entity, *T] {
	return func(yield func(ecs.Entity, *T) bool) {
		for e := range l.Marks.All(f) {
			if !yield(e, l.kind.Get(f, e)) {
				return
			}
		}
	}
}

// Wake puts an entity on the list, if it has the component.
func (l Worklist[T]) Wake(f *Frame, e ecs.Entity) {
	if l.kind.Has(f, e) {
		l.Marks.Set(f.entities, e, struct{}{})
	}
}

// WakeReceivers wakes each one that names any of some sources, which are sorted.
func (l Worklist[T]) WakeReceivers(f *Frame, sources []ecs.Entity) {
	f.entities.Wires(l.kind, func(wire ecs.Wire) {
		if _, named := slices.BinarySearch(sources, wire.Source); named {
			l.Wake(f, wire.Receiver)
		}
	})
}

// Rest takes an entity off the list.
func (l Worklist[T]) Rest(f *Frame, e ecs.Entity) { l.Marks.Remove(f.entities, e) }
