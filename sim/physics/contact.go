package physics

import (
	"iter"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/solver"
	"tumbledown/sim/physics/internal/store"
)

// contact is a pair of shapes that are near each other. It touches if it has a manifold.
type contact struct {
	shapeA, shapeB int32
	// reference is B in A's space when the manifolds were found. For a
	// pair that is about to meet, it is where B will be then. Zero until there is one.
	reference geom.Pose
	cache     collide.Cache
	active    bool  // it is in the active or the activating list
	loaded    bool  // it pushed in the last tick that solved it
	trigger   bool  // one of its shapes is
	first     int32 // manifold; a memo's digest ends before it
}

// manifold is a patch where two shapes touch, or nearly, with what the solver last made of it.
type manifold struct {
	next     int32 // first, since a memo's digest begins after it
	reported touchReport
	count    int32
	friction solver.FrictionImpulse
	normal   geom.Vec3               // in A's space
	points   [solver.MaxPoints]point // last, since most go unused
}

type point struct {
	collide.Point // in A's space, with B at the reference
	impulse       float32
}

// touchReport is a manifold as [World.Touches] reports it, in the world's space.
type touchReport struct {
	position, normal    geom.Vec3
	separation, impulse float32
}

func (c *contact) key() pairKey { return keyOf(c.shapeA, c.shapeB) }

func (w *World) bodiesOf(c *contact) (a, b int32) {
	return w.shapes.At(c.shapeA).body, w.shapes.At(c.shapeB).body
}

func (s *state) hasOneManifold(c *contact) bool {
	return c.first != 0 && s.manifolds.At(c.first).next == 0
}

func (s *state) manifoldsOf(c *contact) iter.Seq[*manifold] {
	return func(yield func(*manifold) bool) {
		for slot := c.first; slot != 0; slot = s.manifolds.At(slot).next {
			if !yield(s.manifolds.At(slot)) {
				return
			}
		}
	}
}

// addContact makes a contact. Its work is done in shape A's space, so A is the one least likely to turn.
func (w *World) addContact(a, b int32) {
	if w.steadiness(b) > w.steadiness(a) {
		a, b = b, a
	}
	w.activate(w.storeContact(contact{shapeA: a, shapeB: b}))
}

func (w *World) storeContact(c contact) int32 {
	c.trigger = w.shapes.At(c.shapeA).trigger || w.shapes.At(c.shapeB).trigger
	slot := store.Add(&w.contacts, c)
	a, b := w.bodiesOf(&c)
	w.contactGraph.Link(slot, a, b)
	return slot
}

func (w *World) steadiness(slot int32) int {
	s := w.shapes.At(slot)
	switch {
	case s.mesh():
		return 3
	case !w.bodies.At(s.body).dynamic():
		return 2
	case s.kind == collide.Convex:
		return 1
	}
	return 0
}

// activate has the next narrow phase look at a contact.
func (w *World) activate(slot int32) {
	if c := w.contacts.At(slot); !c.active {
		c.active = true
		w.activating = append(w.activating, slot)
	}
}

// removeContact ends a contact, and wakes its bodies if they touched.
func (w *World) removeContact(slot int32) {
	c := w.contacts.At(slot)
	if c.first != 0 {
		a, b := w.bodiesOf(c)
		w.wakeIsland(a)
		w.wakeIsland(b)
	}
	w.releaseContact(slot)
}

func (w *World) releaseContact(slot int32) {
	w.removeManifolds(w.contacts.At(slot).first)
	w.overlapping.Remove(slot)
	w.contactGraph.Unlink(slot)
	store.Remove(&w.contacts, slot)
}

func (w *World) removeManifolds(first int32) {
	for first != 0 {
		next := w.manifolds.At(first).next
		store.Remove(&w.manifolds, first)
		first = next
	}
}

// storeManifolds stores a contact's manifolds, and returns the first.
func (w *World) storeManifolds(manifolds []manifold) (first int32) {
	for _, m := range slices.Backward(manifolds) {
		m.next = first
		first = store.Add(&w.manifolds, m)
	}
	return first
}

// setManifolds replaces a contact's manifolds.
func (w *World) setManifolds(c *contact, found []collide.Manifold) {
	store.Resize(&w.heldManifolds, len(found))
	for i := range slices.Backward(found) {
		w.heldManifolds[i] = w.nextManifold(c, &found[i])
	}
	w.removeManifolds(c.first)
	c.first = w.storeManifolds(w.heldManifolds)
	c.loaded = c.loaded && c.first != 0
}

// nextManifold returns a new manifold for a contact, with the impulses of the old one that it is most like.
func (s *state) nextManifold(c *contact, found *collide.Manifold) (m manifold) {
	m.normal = found.Normal
	m.count = found.Count
	for j := range m.count {
		m.points[j].Point = found.Points[j]
	}
	if old := s.closestManifold(c, m.normal); old != nil {
		m.inherit(old)
	}
	return m
}

// closestManifold returns the manifold of a contact that faces most nearly along a normal, if any is near.
func (s *state) closestManifold(c *contact, normal geom.Vec3) (best *manifold) {
	nearest := float32(0.8) // the cosine of 37°
	for m := range s.manifoldsOf(c) {
		if cosine := m.normal.Dot(normal); cosine > nearest {
			best, nearest = m, cosine
		}
	}
	return best
}

// inherit moves the impulses out of an old manifold, matching points by feature and failing
// that by place: where faces are flush, rounding decides which features meet.
func (m *manifold) inherit(old *manifold) {
	const near = 2 * collide.Margin
	m.reported = old.reported
	m.friction = old.friction
	old.friction = solver.FrictionImpulse{}
	for _, byPlace := range [...]bool{false, true} {
		for i := range m.count {
			p := &m.points[i]
			for j := int32(0); j < old.count && p.impulse == 0; j++ {
				o := &old.points[j]
				if o.ID == p.ID ||
					byPlace && (m.count+old.count == 2 || o.Position.Sub(p.Position).LengthSq() < near*near) {
					p.impulse = o.impulse
					o.impulse = 0
				}
			}
		}
	}
}
