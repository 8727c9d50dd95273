package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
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

// VisitsTo returns those of [World.Visits] that are to one trigger.
func (w *World) VisitsTo(trigger ShapeID) []Visit {
	first, _ := slices.BinarySearchFunc(w.visitKeys, visitKey{trigger: trigger}, visitKey.compare)
	end := first
	for end < len(w.visitKeys) && w.visitKeys[end].trigger == trigger {
		end++
	}
	return w.visits[first:end]
}

func (k visitKey) compare(other visitKey) int {
	if k.trigger != other.trigger {
		return cmp.Compare(k.trigger, other.trigger)
	}
	return cmp.Compare(k.visitor, other.visitor)
}

// updateVisits ends the last tick's visits, but for those that are found again. Only the new ones need sorting.
func (w *World) updateVisits() {
	kept := 0
	for i, v := range w.visits {
		if !v.Left {
			v.Entered = false
			v.Left = true
			w.visits[kept] = v
			w.visitKeys[kept] = w.visitKeys[i]
			kept++
		}
	}
	w.visits = w.visits[:kept]
	w.visitKeys = w.visitKeys[:kept]

	w.visiting = w.visiting[:0]
	for slot := range w.overlapping.All() {
		c := w.contacts.At(slot)
		w.noteVisit(c.shapeA, c.shapeB)
	}
	slices.Sort(w.approaches)
	for _, pair := range slices.Compact(w.approaches) {
		if a, b := pair.slots(); w.crosses(a, b) {
			w.noteVisit(a, b)
		}
	}
	w.mergeVisits()
}

func (w *World) noteVisit(a, b int32) {
	v := w.newVisit(a, b)
	if i, goesOn := slices.BinarySearchFunc(w.visitKeys, v.key, visitKey.compare); goesOn {
		w.visits[i].Left = false
	} else {
		w.visiting = append(w.visiting, v)
	}
}

// mergeVisits moves the new visits into their places among the old.
func (w *World) mergeVisits() {
	slices.SortFunc(w.visiting, func(a, b keyedVisit) int { return a.key.compare(b.key) })
	old := len(w.visits) - 1
	for range w.visiting {
		w.visits = append(w.visits, Visit{})
		w.visitKeys = append(w.visitKeys, visitKey{})
	}
	for to, from := len(w.visits)-1, len(w.visiting)-1; from >= 0; to-- {
		if v := &w.visiting[from]; old >= 0 && w.visitKeys[old].compare(v.key) > 0 {
			w.visits[to] = w.visits[old]
			w.visitKeys[to] = w.visitKeys[old]
			old--
		} else {
			w.visits[to] = v.Visit
			w.visitKeys[to] = v.key
			from--
		}
	}
}

// newVisit returns the visit that two shapes begin, whichever is the trigger.
func (w *World) newVisit(trigger, visitor int32) keyedVisit {
	if w.shapes.At(visitor).trigger {
		trigger, visitor = visitor, trigger
	}
	t, v := w.shapes.At(trigger), w.shapes.At(visitor)
	key := visitKey{ShapeID(store.ID(&w.shapes, trigger)), ShapeID(store.ID(&w.shapes, visitor))}
	return keyedVisit{key, Visit{Trigger: t.owner, Visitor: v.owner, Body: w.bodyID(v.body), Entered: true}}
}

// crosses reports whether a pair goes into each other and out again within the step. It follows
// the way that they really go, so a body that a wall stops does not visit a trigger behind it.
func (w *World) crosses(a, b int32) bool {
	p := w.sweptPairOf(a, b)
	inner := p.shapeA.inner + p.shapeB.inner
	if p.length() <= inner { // It can only graze an edge.
		return false
	}
	if _, sinks := w.findTimeOfImpact(&p, 0, geom.Min(collide.Slop, inner)); !sinks {
		return false
	}
	end, _ := p.at(1)
	return !w.collider.Overlaps(w.formOf(p.shapeA), w.formOf(p.shapeB), end) // Otherwise the next step will find it.
}
