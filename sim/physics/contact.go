package physics

import (
	"iter"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/solver"
)

// contact is a pair of shapes that are near each other. It touches if it has a manifold.
type contact struct {
	shapeA, shapeB int32
	// reference is B in A's space when the manifolds were found. For a
	// pair that is about to meet, it is where B will be then. Zero until there is one.
	reference geom.Pose
	cache     collide.Cache
	first     int32 // manifold
	listed    bool  // it is active or joining
	loaded    bool  // it pushed in the last tick that solved it
}

// manifold is a patch where two shapes touch, or nearly, with what the solver last made of it.
type manifold struct {
	felt   felt
	grip   solver.Grip
	normal geom.Vec3 // in A's space
	next   int32
	count  int32
	points [solver.MaxPoints]point // last, since most go unused
}

type point struct {
	collide.Point // in A's space, with B at the reference
	impulse       float32
}

// felt is a manifold as [World.Touches] reports it, in the world's space.
type felt struct {
	position, normal    geom.Vec3
	separation, impulse float32
}

func (c *contact) key() pairKey { return keyOf(c.shapeA, c.shapeB) }

func (w *World) bodiesOf(c *contact) (a, b int32) {
	return w.shapes.At(c.shapeA).body, w.shapes.At(c.shapeB).body
}

func (w *World) manifoldsOf(c *contact) iter.Seq[*manifold] {
	return func(yield func(*manifold) bool) {
		for slot := c.first; slot != 0; slot = w.manifolds.At(slot).next {
			if !yield(w.manifolds.At(slot)) {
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
	w.list(w.storeContact(contact{shapeA: a, shapeB: b}))
}

func (w *World) storeContact(c contact) int32 {
	slot := w.contacts.Add(c)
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
	case s.form.Kind() == collide.Convex:
		return 1
	}
	return 0
}

// list has the next narrow phase look at a contact.
func (w *World) list(slot int32) {
	if c := w.contacts.At(slot); !c.listed {
		c.listed = true
		w.joining = append(w.joining, slot)
	}
}

// removeContact ends a contact, and wakes its bodies if they touched.
func (w *World) removeContact(slot int32) {
	c := w.contacts.At(slot)
	if c.first != 0 {
		a, b := w.bodiesOf(c)
		w.rouse(a)
		w.rouse(b)
	}
	w.releaseContact(slot)
}

func (w *World) releaseContact(slot int32) {
	w.removeManifolds(w.contacts.At(slot).first)
	w.overlapping.Remove(slot)
	w.contactGraph.Unlink(slot)
	w.contacts.Remove(slot)
}

func (w *World) removeManifolds(first int32) {
	for first != 0 {
		next := w.manifolds.At(first).next
		w.manifolds.Remove(first)
		first = next
	}
}

// setManifolds replaces a contact's manifolds, and hands the old ones' impulses on to the new.
func (w *World) setManifolds(c *contact, found []collide.Manifold) {
	var first int32
	for i := len(found) - 1; i >= 0; i-- {
		m := manifold{normal: found[i].Normal, count: found[i].Count, next: first}
		for j := range m.count {
			m.points[j].Point = found[i].Points[j]
		}
		if old := w.likeliest(c, m.normal); old != nil {
			m.inherit(old)
		}
		if len(found) == 1 && c.first != 0 && w.manifolds.At(c.first).next == 0 { // The usual case keeps its slot.
			*w.manifolds.At(c.first) = m
			return
		}
		first = w.manifolds.Add(m)
	}
	w.removeManifolds(c.first)
	c.first = first
	c.loaded = c.loaded && first != 0
}

// likeliest returns the manifold of a contact that faces most nearly along a normal, if any is near.
func (w *World) likeliest(c *contact, normal geom.Vec3) (best *manifold) {
	nearest := float32(0.8) // the cosine of 37°
	for m := range w.manifoldsOf(c) {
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
	m.felt, m.grip, old.grip = old.felt, old.grip, solver.Grip{}
	for _, byPlace := range [...]bool{false, true} {
		for i := range m.count {
			p := &m.points[i]
			for j := int32(0); j < old.count && p.impulse == 0; j++ {
				o := &old.points[j]
				if o.ID == p.ID || byPlace && (m.count+old.count == 2 || o.Position.Sub(p.Position).LengthSq() < near*near) {
					p.impulse, o.impulse = o.impulse, 0
				}
			}
		}
	}
}
