package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/workers"
)

// shapePair is a contact's shapes and bodies as they are now.
type shapePair struct {
	shapeA, shapeB *shape
	bodyA, bodyB   *body
}

func (s *state) pairOf(shapeA, shapeB int32) shapePair {
	a, b := &s.shapes.Items[shapeA], &s.shapes.Items[shapeB]
	return shapePair{a, b, &s.bodies.Items[a.body], &s.bodies.Items[b.body]}
}

// contactSlots is where the parts of a contact are stored. As a kernel's row, it lets vector code prefetch them.
type contactSlots struct{ contact, manifold, shapeA, shapeB, bodyA, bodyB int32 }

// slotsAtOnce is how many batches of those are found ahead of the kernel that reads them.
const slotsAtOnce = 64

// outgrowsCache reports whether the active contacts are too many to stay in a core's cache from step to step.
func (s *state) outgrowsCache() bool { return len(s.active) > 2000 }

func (s *state) slotsOf(slot int32) contactSlots {
	c := &s.contacts.Items[slot]
	a, b := s.contactGraph.Nodes(slot)
	return contactSlots{slot, c.first, c.shapeA, c.shapeB, a, b}
}

func (s *state) pairAt(at *contactSlots) shapePair {
	return shapePair{
		&s.shapes.Items[at.shapeA], &s.shapes.Items[at.shapeB], &s.bodies.Items[at.bodyA], &s.bodies.Items[at.bodyB],
	}
}

// orderedPairOf is pairOf for a pair that has no contact to say which is A. A mesh must be.
func (s *state) orderedPairOf(a, b int32) shapePair {
	if s.shapes.At(b).mesh() {
		a, b = b, a
	}
	return s.pairOf(a, b)
}

// margin returns the gap within which the pair has a manifold, if neither spins.
func (e *shapePair) margin() float32 { return float32((e.shapeA.margin() + e.shapeB.margin()) * 0.5) }

// relative returns shape B in shape A's space, and how that space is turned.
func (e *shapePair) relative() (pose geom.Pose, frame geom.Quat) {
	a, b := e.shapeA.placement(e.bodyA), e.shapeB.placement(e.bodyB)
	b.Position = b.Position.Add(e.bodyA.offsetTo(e.bodyB))
	return a.Relative(b), a.Orientation
}

// travel returns how far B's body is about to move from A's, in the world's axes.
func (e *shapePair) travel() geom.Vec3 { return e.bodyB.velocity.Sub(e.bodyA.velocity).Scale(horizon) }

// narrowPhase is a worker for each thread, and the contacts that they share out.
type narrowPhase struct {
	contacts []int32
	workers  [workers.MaxSize]*narrowWorker
	world    *state
	parts    [workers.MaxSize][][]contactChange // what each found in each of its parts
	changes  []contactChange
}

func (n *narrowPhase) Do(worker, from, to int) {
	if n.workers[worker] == nil {
		n.workers[worker] = &narrowWorker{}
	}
	l := n.workers[worker]
	start := len(l.changes)
	l.update(n.world, n.contacts[from:to])
	if len(l.changes) > start {
		n.parts[worker] = append(n.parts[worker], l.changes[start:])
	}
}

// gatherChanges lists the workers' changes by key. Each part mostly is in that order, so the parts are sorted first.
func (n *narrowPhase) gatherChanges() {
	byKey := func(a, b contactChange) int { return cmp.Compare(a.key, b.key) }
	for worker, l := range n.workers {
		if worker > 0 {
			n.parts[0] = append(n.parts[0], n.parts[worker]...)
			n.parts[worker] = n.parts[worker][:0]
		}
		if l != nil {
			l.changes = l.changes[:0]
			l.kept = l.kept[:0]
		}
	}
	slices.SortFunc(n.parts[0], func(a, b []contactChange) int { return byKey(a[0], b[0]) })
	n.changes = n.changes[:0]
	for _, part := range n.parts[0] {
		n.changes = append(n.changes, part...)
	}
	n.parts[0] = n.parts[0][:0]
	slices.SortFunc(n.changes, byKey)
}

// updateContacts brings the manifolds of some contacts up to date, and wakes what is newly touched.
func (w *World) updateContacts(contacts []int32) {
	n := &w.narrow
	n.contacts = contacts
	n.world = &w.state
	w.pool.Run(n, 0, len(contacts), checksAtOnce)
	n.gatherChanges()
	w.approaches = w.approaches[:0]
	for i := range n.changes {
		w.applyChange(&n.changes[i])
	}
	w.wakeTowed()
}

// applyChange does for a contact what reaches beyond it.
func (w *World) applyChange(r *contactChange) {
	c := w.contacts.At(r.slot)
	switch r.status {
	case disjoint:
		w.removeContact(r.slot)
	case sensing:
		w.overlapping.Remove(r.slot)
		if e := w.pairOf(c.shapeA, c.shapeB); w.overlaps(&e) {
			w.overlapping.Add(r.slot)
		} else {
			w.approaches = append(w.approaches, r.key)
		}
	default:
		touched := c.first != 0
		if r.status == changed {
			w.setManifolds(c, r.found)
		}
		if !r.mayWake {
			return
		}
		e := w.pairOf(c.shapeA, c.shapeB)
		if touches := c.first != 0; touches != touched || touches && (e.bodyA.keepsAwake() || e.bodyB.keepsAwake()) {
			w.wakeTouched(e.shapeA.body, e.bodyB)
			w.wakeTouched(e.shapeB.body, e.bodyA)
		}
	}
}

// trimActive leaves the active list with the contacts of awake bodies.
// Those that are activated now were asleep, so their manifolds still hold.
func (w *World) trimActive() {
	w.forgetRemoved()
	trimmed := false
	for i := range w.narrow.changes {
		if r := &w.narrow.changes[i]; r.mayWake && r.status != disjoint && w.dormant(r.slot) {
			w.contacts.At(r.slot).active = false
			trimmed = true
		}
	}
	if trimmed {
		w.active = slices.DeleteFunc(w.active, func(slot int32) bool { return !w.contacts.At(slot).active })
	}
	w.mergeActivating()
}

// dormant reports whether neither body of a contact is awake.
func (s *state) dormant(contact int32) bool {
	a, b := s.contactGraph.Nodes(contact)
	return !s.awake.Has(b) && !s.awake.Has(a)
}

// overlaps reports whether two shapes share a point. If one is a mesh, it must be A.
func (w *World) overlaps(e *shapePair) bool {
	if !e.shapeA.bounds.Overlaps(e.shapeB.bounds) {
		return false
	}
	pose, _ := e.relative()
	return w.collider.Overlaps(w.formOf(e.shapeA), w.formOf(e.shapeB), pose)
}
