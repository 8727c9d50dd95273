package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// Visit is a solid shape of a moving body that overlaps a trigger, or has just stopped doing so.
type Visit struct {
	Trigger, Visitor uint64 // the shapes' owners
	Body             BodyID // the visitor's
	Entered, Left    bool
}

type visitKey struct{ trigger, visitor ShapeID }

type keyedVisit struct {
	key visitKey
	Visit
}

// Visits returns every overlap with a trigger as the last step began, sleeping visitors' too, those that
// came and went within the step, and those that ended. The list is the world's own, and
// lasts until it next steps or is restored.
func (w *World) Visits() []Visit { return w.visits }

// updateVisits sorts the last tick's visits in with this one's. One that is in both goes on.
func (w *World) updateVisits() {
	all := w.visiting[:0]
	for i, v := range w.visits {
		if !v.Left {
			v.Entered, v.Left = false, true
			all = append(all, keyedVisit{w.visitKeys[i], v})
		}
	}
	for slot := range w.overlapping.All() {
		c := w.contacts.At(slot)
		all = append(all, w.newVisit(c.shapeA, c.shapeB))
	}
	slices.Sort(w.approaches)
	for _, pair := range slices.Compact(w.approaches) {
		if a, b := pair.slots(); w.crosses(a, b) {
			all = append(all, w.newVisit(a, b))
		}
	}
	// The two of a tie differ only in flags that are then cleared.
	slices.SortFunc(all, func(a, b keyedVisit) int {
		return cmp.Or(cmp.Compare(a.key.trigger, b.key.trigger), cmp.Compare(a.key.visitor, b.key.visitor))
	})
	w.visiting, w.visits, w.visitKeys = all, w.visits[:0], w.visitKeys[:0]
	for i, v := range all {
		if i > 0 && v.key == all[i-1].key {
			last := &w.visits[len(w.visits)-1]
			last.Entered, last.Left = false, false
			continue
		}
		w.visits, w.visitKeys = append(w.visits, v.Visit), append(w.visitKeys, v.key)
	}
}

// newVisit returns the visit that two shapes begin, whichever is the trigger.
func (w *World) newVisit(trigger, visitor int32) keyedVisit {
	if w.shapes.At(visitor).trigger {
		trigger, visitor = visitor, trigger
	}
	t, v := w.shapes.At(trigger), w.shapes.At(visitor)
	key := visitKey{ShapeID(w.shapes.ID(trigger)), ShapeID(w.shapes.ID(visitor))}
	return keyedVisit{key, Visit{Trigger: t.owner, Visitor: v.owner, Body: w.bodyID(v.body), Entered: true}}
}

// crosses reports whether a pair goes into each other and out again within the step. It follows
// the way that they really go, so a body that a wall stops does not visit a trigger behind it.
func (w *World) crosses(a, b int32) bool {
	p := w.passageOf(a, b)
	inner := p.shapeA.inner + p.shapeB.inner
	if p.length() <= inner { // It can only graze an edge.
		return false
	}
	if _, sinks := w.sinks(&p, 0, geom.Min(collide.Slop, inner)); !sinks {
		return false
	}
	end, _ := p.at(1)
	return !w.collider.Overlaps(&p.shapeA.form, &p.shapeB.form, end) // Otherwise the next step will find it.
}
