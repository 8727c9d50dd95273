package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/workers"
)

// encounter is a contact's shapes and bodies as they are now.
type encounter struct {
	shapeA, shapeB *shape
	bodyA, bodyB   *body
}

func (s *state) encounterOf(shapeA, shapeB int32) encounter {
	a, b := &s.shapes.Items[shapeA], &s.shapes.Items[shapeB]
	return encounter{a, b, &s.bodies.Items[a.body], &s.bodies.Items[b.body]}
}

// orderedEncounter is encounterOf for a pair that has no contact to say which is A. A mesh must be.
func (s *state) orderedEncounter(a, b int32) encounter {
	if s.shapes.At(b).mesh() {
		a, b = b, a
	}
	return s.encounterOf(a, b)
}

// margin returns the gap within which the pair has a manifold, if neither spins.
func (e *encounter) margin() float32 { return float32((e.shapeA.margin() + e.shapeB.margin()) * 0.5) }

// relative returns shape B in shape A's space, and how that space is turned.
func (e *encounter) relative() (pose geom.Pose, frame geom.Quat) {
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	b.Position = b.Position.Add(e.bodyA.offsetTo(e.bodyB))
	return a.Relative(b), a.Orientation
}

// travel returns how far B is about to move as A sees it, in the world's axes.
func (e *encounter) travel() geom.Vec3 { return e.bodyB.velocity.Sub(e.bodyA.velocity).Scale(horizon) }

// narrowPhase is a lookout for each thread, and the contacts that they share out.
type narrowPhase struct {
	contacts []int32
	lookouts [workers.MaxSize]*lookout
	world    *state
	reports  []report
}

func (n *narrowPhase) Do(worker, from, to int) {
	if n.lookouts[worker] == nil {
		n.lookouts[worker] = &lookout{}
	}
	n.lookouts[worker].look(n.world, n.contacts[from:to])
}

// updateContacts brings the manifolds of some contacts up to date, and wakes what is newly touched.
func (w *World) updateContacts(contacts []int32) {
	n := &w.narrow
	n.contacts = contacts
	n.world = &w.state
	n.reports = n.reports[:0]
	w.pool.Run(n, 0, len(contacts), sightingsAtOnce)
	for _, l := range n.lookouts {
		if l != nil {
			n.reports = append(n.reports, l.reports...)
			l.reports = l.reports[:0]
			l.kept = l.kept[:0]
		}
	}
	slices.SortFunc(n.reports, func(a, b report) int { return cmp.Compare(a.key, b.key) })
	w.approaches = w.approaches[:0]
	for i := range n.reports {
		w.actOn(&n.reports[i])
	}
	w.rouseTowed()
}

// actOn does for a contact what reaches beyond it.
func (w *World) actOn(r *report) {
	c := w.contacts.At(r.slot)
	e := w.encounterOf(c.shapeA, c.shapeB)
	switch r.verdict {
	case parted:
		w.removeContact(r.slot)
	case visited:
		w.overlapping.Remove(r.slot)
		if w.overlaps(&e) {
			w.overlapping.Add(r.slot)
		} else {
			w.approaches = append(w.approaches, r.key)
		}
	default:
		touched := c.first != 0
		if r.verdict == changed {
			w.setManifolds(c, r.found)
		}
		if touches := c.first != 0; touches != touched || touches && (e.bodyA.stirs() || e.bodyB.stirs()) {
			w.rouseTouched(e.shapeA.body, e.bodyB)
			w.rouseTouched(e.shapeB.body, e.bodyA)
		}
	}
}

// trimActive leaves the active list with the contacts of awake bodies.
// Those that join now were asleep, so their manifolds still hold.
func (w *World) trimActive() {
	kept := w.active[:0]
	for _, slot := range w.active {
		if !w.contacts.Used(slot) {
			continue
		}
		if a, b := w.contactGraph.Nodes(slot); w.awake.Has(b) || w.awake.Has(a) {
			kept = append(kept, slot)
		} else {
			w.contacts.At(slot).listed = false
		}
	}
	w.active = kept
	w.mergeJoining()
}

// overlaps reports whether two shapes share a point. If one is a mesh, it must be A.
func (w *World) overlaps(e *encounter) bool {
	if !e.shapeA.bounds.Overlaps(e.shapeB.bounds) {
		return false
	}
	pose, _ := e.relative()
	return w.collider.Overlaps(&e.shapeA.form, &e.shapeB.form, pose)
}
