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
	for i := range w.approaches {
		if a := &w.approaches[i]; w.crossed(a) {
			all = append(all, w.newVisit(a.shapeA, a.shapeB))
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

// approach is a trigger and a shape that were near each other, but apart, as the step began.
type approach struct {
	shapeA, shapeB int32
	pose           geom.Pose // of B in A's space, then
	frame          geom.Quat // how that space was turned
}

// crossed reports whether a pair has gone into each other and out again within the step. It follows
// the way that they really went, so a body that a wall stopped does not visit a trigger behind it.
func (w *World) crossed(a *approach) bool {
	e := w.encounterOf(a.shapeA, a.shapeB)
	now, frame := e.relative()
	travel := a.frame.Unrotate(frame.Rotate(now.Position)).Sub(a.pose.Position)
	inner := e.shapeA.inner + e.shapeB.inner
	if travel.Length() <= inner || w.overlaps(&e) { // It can only have grazed an edge, or the next step will find it.
		return false
	}
	hit, ok := w.collider.Cast(&e.shapeA.form, &e.shapeB.form, a.pose, travel)
	closing := -hit.Normal.Dot(travel)
	if !ok || closing <= 0 {
		return false
	}
	// A cast stops short of the surface, so look a little further on.
	fraction := geom.Min(hit.Fraction+(collide.Slop+geom.Min(collide.Slop, inner))/closing, 1)
	within := geom.Pose{Position: a.pose.Position.AddScaled(travel, fraction), Orientation: a.pose.Orientation}
	return w.collider.Overlaps(&e.shapeA.form, &e.shapeB.form, within)
}
