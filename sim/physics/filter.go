package physics

import "slices"

// pairKey names two slots, in either order.
type pairKey uint64

func keyOf(a, b int32) pairKey { return pairKey(min(a, b))<<32 | pairKey(max(a, b)) }

func (k pairKey) slots() (low, high int32) { return int32(k >> 32), int32(k) }

// SetIgnored makes two bodies pass through each other, or collide again.
func (w *World) SetIgnored(idA, idB BodyID, ignored bool) {
	_, a := w.find(idA)
	_, b := w.find(idB)
	at, was := slices.BinarySearch(w.ignored, keyOf(a, b))
	switch {
	case a == 0 || b == 0 || a == b || was == ignored:
	case ignored:
		w.ignored = slices.Insert(w.ignored, at, keyOf(a, b))
		w.removeContacts(a, b)
	default:
		w.ignored = slices.Delete(w.ignored, at, at+1)
		w.allowContacts(a, b)
	}
}

// Ignored reports whether SetIgnored has made two bodies pass through each other.
func (w *World) Ignored(idA, idB BodyID) bool {
	_, a := w.find(idA)
	_, b := w.find(idB)
	_, ignored := slices.BinarySearch(w.ignored, keyOf(a, b))
	return ignored
}

func (w *World) forgetIgnored(body int32) {
	w.ignored = slices.DeleteFunc(w.ignored, func(k pairKey) bool {
		a, b := k.slots()
		return a == body || b == body
	})
}

// removeContacts ends the contacts between two bodies.
func (w *World) removeContacts(a, b int32) {
	w.needContacts(b)
	for contact := range w.contactGraph.Between(a, b) {
		w.removeContact(contact)
	}
}

// allowContacts has the next step look for contacts between two bodies.
func (w *World) allowContacts(a, b int32) {
	if w.bodies.At(b).def.Motion == Static {
		b = a
	}
	for slot, s := range w.shapesOf(b) {
		if s.leaf != 0 {
			w.moved.Add(slot)
		}
	}
}

// shouldCollide reports whether two shapes are to have a contact while they are near.
func (w *World) shouldCollide(a, b *shape) bool {
	specA, specB := w.specOf(a), w.specOf(b)
	if a.body == b.body || a.mesh() && b.mesh() ||
		specA.layers&specB.ignoredLayers != 0 || specB.layers&specA.ignoredLayers != 0 {
		return false
	}
	if b.trigger {
		a, b = b, a
	}
	bodyA, bodyB := w.bodies.At(a.body), w.bodies.At(b.body)
	if a.trigger && (b.trigger || bodyB.def.Motion == Static) || !a.trigger && !bodyA.dynamic() && !bodyB.dynamic() {
		return false
	}
	for joint := range w.jointGraph.Between(a.body, b.body) {
		if !w.joints.At(joint).collides {
			return false
		}
	}
	_, ignored := slices.BinarySearch(w.ignored, keyOf(a.body, b.body))
	return !ignored
}
