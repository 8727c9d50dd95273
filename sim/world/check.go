package world

import (
	"fmt"
	"slices"

	"tumbledown/sim/ecs"
)

// Check returns the first rule that an entity's components break, and the kind that breaks it.
func (f *Frame) Check(e ecs.Entity) (ecs.Kind, error) {
	if kind, err := f.checkNeeds(e, false); err != nil {
		return kind, err
	}
	return f.firstBroken(e, f.library.game.checks)
}

// checkNeeds mostly passes over state, which simply goes with what it needs.
func (f *Frame) checkNeeds(e ecs.Entity, ofState bool) (ecs.Kind, error) {
	for _, kind := range f.entities.Kinds() {
		for _, needed := range kind.Needs() {
			if (kind.Authored() || ofState) && f.entities.Has(e, kind) && !f.entities.Has(e, needed) {
				return kind, fmt.Errorf("%s: it needs a %q component too", kind.Name(), needed.Name())
			}
		}
	}
	return nil, nil
}

// Advise is like [Frame.Check] for mistakes that the simulation can live with, such as a spawn point over nothing.
func (f *Frame) Advise(e ecs.Entity) (ecs.Kind, error) {
	if kind, err := f.firstBroken(e, []Check{{Colliders, adviseHeap}}); err != nil {
		return kind, err
	}
	return f.firstBroken(e, f.library.game.advice)
}

// AdviseOn is [Frame.Advise] for one of an entity's components.
func (f *Frame) AdviseOn(e ecs.Entity, kind ecs.Kind) error {
	advice := slices.DeleteFunc(slices.Clone(f.library.game.advice), func(c Check) bool { return c.Kind != kind })
	_, err := f.firstBroken(e, advice)
	return err
}

// adviseHeap speaks once for each heap, at its first collider.
func adviseHeap(f *Frame, e ecs.Entity) error {
	if others, first := f.Physics.Heap(Nodes.Get(f, e).shape); first {
		return fmt.Errorf("it and %d other colliders are at one place, which is too many to push apart, "+
			"so they will pass through each other: give each its own position", others)
	}
	return nil
}

func (f *Frame) firstBroken(e ecs.Entity, checks []Check) (ecs.Kind, error) {
	for _, check := range checks {
		if f.entities.Has(e, check.Kind) {
			switch err := check.Test(f, e); {
			case err == nil:
			case check.Kind == Nodes: // The rule is for every entity.
				return Nodes, err
			default:
				return check.Kind, fmt.Errorf("%s: %w", check.Kind.Name(), err)
			}
		}
	}
	return nil, nil
}

func (f *Frame) checkConfig(c config) error {
	for _, check := range f.library.game.checks {
		if check.Kind == c.kind {
			if err := check.Test(f, c.entity); err != nil {
				return err
			}
		}
	}
	return nil
}
