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
	w.needContacts(body)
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
			r := &m.reported
			touch := Touch{w.bodyID(a), r.position, r.normal, r.separation, r.impulse}
			if a == body {
				touch.Other = w.bodyID(b)
				touch.Normal = touch.Normal.Neg()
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

// sortImpacts takes out of their order how the islands were grouped. Those of one pair of bodies are in order already.
func (w *World) sortImpacts() {
	slices.SortStableFunc(w.impacts, func(a, b Impact) int {
		return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
	})
}

// fastestClosing returns how fast the fastest of a contact's points closes.
func (e *shapePair) fastestClosing(c *solver.Contact) float32 {
	return e.closingSpeed(c.Normal, &c.Centre) + c.ClosingBySpin(e.bodyB.spin.Sub(e.bodyA.spin))
}

// noteImpact records a manifold that was struck.
func (w *groupSolver) noteImpact(e *shapePair, c *solver.Contact, position geom.Vec3) {
	if position.Finite() {
		w.newImpacts = append(w.newImpacts, Impact{
			A: w.bodyID(e.shapeA.body), B: w.bodyID(e.shapeB.body),
			Position: position, Normal: c.Normal, Speed: e.fastestClosing(c),
			VelocityA: e.bodyA.velocity, VelocityB: e.bodyB.velocity,
		})
	}
}
