package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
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

func (c *contact) key() pairKey { return keyOf(c.shapeA, c.shapeB) }

func (w *World) bodiesOf(c *contact) (a, b int32) {
	return w.shapes.At(c.shapeA).body, w.shapes.At(c.shapeB).body
}

// addContact makes a contact. Its work is done in shape A's space, so A is the one least likely to turn.
func (w *World) addContact(a, b int32) {
	if w.steadiness(b) > w.steadiness(a) {
		a, b = b, a
	}
	w.activate(w.storeContact(&contact{shapeA: a, shapeB: b}))
}

func (w *World) storeContact(c *contact) int32 {
	a, b := w.shapes.At(c.shapeA), w.shapes.At(c.shapeB)
	slot := store.Add(&w.contacts, c)
	w.contacts.At(slot).trigger = a.trigger || b.trigger
	w.contactGraph.Link(slot, a.body, b.body)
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
	w.activeHasGaps = true
}
