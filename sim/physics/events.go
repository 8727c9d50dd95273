package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

// impactSpeed is the closing speed, in m/s, over which a meeting is an impact, and may bounce.
const impactSpeed = 1

// Touch is a patch where a body touches another, or nearly does.
type Touch struct {
	Other      BodyID
	Position   geom.Vec3
	Normal     geom.Vec3 // from Other toward the body that was asked about
	Separation float32   // the least, after the step's motion; negative where they overlap
	Impulse    float32   // along the normal, over the tick
}

// Touches appends a body's touches of the last step to out. A sleeping body keeps its own.
func (w *World) Touches(id BodyID, out []Touch) []Touch {
	_, body := w.find(id)
	w.slots = w.slots[:0]
	for slot := range w.contactGraph.Edges(body) {
		if w.contacts.At(slot).first != 0 {
			w.slots = append(w.slots, slot)
		}
	}
	slices.SortFunc(w.slots, w.compareContacts)
	for _, slot := range w.slots {
		c := w.contacts.At(slot)
		a, b := w.bodiesOf(c)
		for m := range w.manifoldsOf(c) {
			touch := Touch{w.bodyID(a), m.felt.position, m.felt.normal, m.felt.separation, m.felt.impulse}
			if a == body {
				touch.Other, touch.Normal = w.bodyID(b), touch.Normal.Neg()
			}
			out = append(out, touch)
		}
	}
	return out
}

// Impact is two bodies that met in a step, closing at over 1 m/s, and pushed on each other.
type Impact struct {
	A, B                 BodyID
	Position             geom.Vec3
	Normal               geom.Vec3 // from A to B
	Speed                float32   // at which they closed
	VelocityA, VelocityB geom.Vec3 // from before they met
}

// Impacts returns the last step's impacts. The list is the world's own, and lasts until it next steps or is restored.
func (w *World) Impacts() []Impact { return w.impacts }

// noteImpact records a manifold that has begun to push, if it did so fast enough.
func (w *World) noteImpact(e *encounter, c *solver.Contact, position geom.Vec3) {
	var speed float32
	for i := range c.Points {
		speed = geom.Max(speed, e.closingSpeed(c.Normal, &c.Points[i]))
	}
	if speed > impactSpeed && position.Finite() {
		w.impacts = append(w.impacts, Impact{
			A: w.bodyID(e.shapeA.body), B: w.bodyID(e.shapeB.body),
			Position: position, Normal: c.Normal, Speed: speed,
			VelocityA: e.bodyA.velocity, VelocityB: e.bodyB.velocity,
		})
	}
}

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

// Visits returns every overlap with a trigger as the last step began, sleeping visitors'
// too, and those that ended. The list is the world's own, and lasts until it next steps or is restored.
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
		trigger, visitor := w.contacts.At(slot).shapeA, w.contacts.At(slot).shapeB
		if w.shapes.At(visitor).trigger {
			trigger, visitor = visitor, trigger
		}
		t, v := w.shapes.At(trigger), w.shapes.At(visitor)
		key := visitKey{ShapeID(w.shapes.ID(trigger)), ShapeID(w.shapes.ID(visitor))}
		all = append(all, keyedVisit{key, Visit{Trigger: t.owner, Visitor: v.owner, Body: w.bodyID(v.body), Entered: true}})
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
