package physics

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/tree"
)

// Two shapes have a contact while their padded bounds overlap. The padding
// lets a shape move a little, and onward for a few ticks, before the tree hears of it.
const (
	padding   = 0.05 // metres
	leadTicks = 3
)

func (w *World) treeOf(s *shape) *tree.Tree {
	if w.bodies.At(s.body).def.Motion == Static {
		return &w.staticTree
	}
	return &w.movingTree
}

func (w *World) addLeaf(slot int32) {
	if s := w.shapes.At(slot); !w.bodies.At(s.body).disabled {
		s.padded = s.bounds.Pad(collide.Margin)
		s.leaf = w.treeOf(s).Insert(s.padded, slot)
		w.moved.Add(slot)
	}
}

func (w *World) removeLeaf(slot int32) {
	if s := w.shapes.At(slot); s.leaf != 0 {
		w.treeOf(s).Remove(s.leaf)
		s.leaf = 0
		w.moved.Remove(slot)
	}
}

// updateBounds tells the broad phase that a body has moved.
func (w *World) updateBounds(body int32) {
	b := w.bodies.At(body)
	for slot, s := range w.shapesOf(body) {
		s.bounds = s.form.Bounds(s.worldPose(b))
		if s.leaf != 0 && !s.padded.Contains(s.bounds.Pad(collide.Margin/2)) {
			w.repad(slot, b)
		}
	}
}

// anticipate makes a body's padded bounds hold all that it may touch in this tick, and not much more.
func (w *World) anticipate(body int32) {
	b := w.bodies.At(body)
	travel := b.velocity.Scale(horizon)
	slack := 2*padding + float32(2*leadTicks*travel.Length())
	for slot, s := range w.shapesOf(body) {
		needed := swept(s.bounds, travel).Pad(collide.Margin/2 + s.swing(b))
		if !s.padded.Contains(needed) || !needed.Pad(slack).Contains(s.padded) {
			w.repad(slot, b)
		}
	}
}

func (w *World) repad(slot int32, b *body) {
	s := w.shapes.At(slot)
	s.padded = swept(s.bounds, b.velocity.Scale(leadTicks*Dt)).Pad(padding + s.swing(b))
	w.treeOf(s).Move(s.leaf, s.padded)
	w.moved.Add(slot)
}

// swing returns how far the body's spin can bring a shape's surface forward in a tick.
func (s *shape) swing(b *body) float32 {
	reach := b.reach
	if s.centred && b.centre == (geom.Vec3{}) { // A ball inside it only turns in place.
		reach = s.outer - s.inner
	}
	return float32(geom.Min(float32(b.spin.Length()*Dt), 1) * reach)
}

func swept(box geom.Box, travel geom.Vec3) geom.Box {
	return geom.Box{Min: box.Min.Add(travel.Min(geom.Vec3{})), Max: box.Max.Add(travel.Max(geom.Vec3{}))}
}

// findContacts makes a contact for each new pair of neighbours. Only shapes that left their padding look.
func (w *World) findContacts() {
	for body := range w.awake.All() {
		w.anticipate(body)
	}
	w.pairs = w.pairs[:0]
	for slot := range w.moved.All() {
		w.findNeighbours(slot)
	}
	w.moved.Clear()

	// Before a slot is given out again, the lists must forget the contact that had it.
	gone := func(slot int32) bool { return !w.contacts.Used(slot) }
	w.active, w.joining = slices.DeleteFunc(w.active, gone), slices.DeleteFunc(w.joining, gone)
	slices.Sort(w.pairs)
	for _, pair := range w.pairs {
		w.addContact(pair.slots())
	}
	w.mergeJoining()
}

func (w *World) findNeighbours(slot int32) {
	s := w.shapes.At(slot)
	consider := func(other int32) {
		if other <= slot && w.moved.Has(other) { // It is itself, or has looked already.
			return
		}
		if o := w.shapes.At(other); !w.hasContact(s.body, o.body, keyOf(slot, other)) && w.mayMeet(s, o) {
			w.pairs = append(w.pairs, keyOf(slot, other))
		}
	}
	w.movingTree.Query(s.padded, consider)
	if w.bodies.At(s.body).def.Motion != Static {
		w.staticTree.Query(s.padded, consider)
	}
}

func (w *World) hasContact(bodyA, bodyB int32, key pairKey) bool {
	for slot := range w.contactGraph.Between(bodyA, bodyB) {
		if w.contacts.At(slot).key() == key {
			return true
		}
	}
	return false
}

func (w *World) compareContacts(a, b int32) int {
	return cmp.Compare(w.contacts.At(a).key(), w.contacts.At(b).key())
}

// mergeJoining moves the joining contacts into their places among the active ones.
func (w *World) mergeJoining() {
	slices.SortFunc(w.joining, w.compareContacts)
	old := len(w.active) - 1
	w.active = append(w.active, w.joining...)
	for to, from := len(w.active)-1, len(w.joining)-1; from >= 0; to-- {
		if old >= 0 && w.compareContacts(w.active[old], w.joining[from]) > 0 {
			w.active[to], old = w.active[old], old-1
		} else {
			w.active[to], from = w.joining[from], from-1
		}
	}
	w.joining = w.joining[:0]
}
