package physics

import (
	"cmp"
	"math"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/tree"
)

// Two shapes have a contact while their padded bounds overlap. The padding
// lets a shape move a little, and onward for a few ticks, before the tree hears of it.
const (
	padding   = 0.05 // metres
	leadTicks = 3
)

// padding and margin are less for a small shape, or each grain in a pile would have a contact with thousands.
func (s *shape) padding() float32 { return geom.Clamp(s.outer, collide.Slop, padding) }
func (s *shape) margin() float32  { return geom.Clamp(s.outer, collide.Slop, collide.Margin) }

func (w *World) treeOf(s *shape) *tree.Tree {
	if w.bodies.At(s.body).def.Motion == Static {
		return &w.staticTree
	}
	return &w.movingTree
}

func (w *World) addLeaf(slot int32) {
	if s := w.shapes.At(slot); !w.bodies.At(s.body).disabled {
		s.padded = s.bounds.Pad(s.margin())
		s.leaf = w.treeOf(s).Insert(s.padded, slot, s.rank(slot))
		w.moved.Add(slot)
	}
}

func (w *World) removeLeaf(slot int32) {
	if s := w.shapes.At(slot); s.leaf != 0 {
		w.treeOf(s).Remove(s.leaf)
		s.leaf = 0
		s.heaped = false
		w.moved.Remove(slot)
	}
}

// updateBounds tells the broad phase that a body has moved.
func (w *World) updateBounds(body int32) {
	b := w.bodies.At(body)
	for slot, s := range w.shapesOf(body) {
		s.bounds = w.formOf(s).Bounds(s.worldPose(b))
		if s.leaf != 0 && !s.padded.Contains(s.bounds.Pad(float32(s.margin()*0.5))) {
			w.updatePadding(slot, b)
		}
	}
}

// predictBounds makes a body's padded bounds hold all that it may touch in this tick, and not much more.
func (w *World) predictBounds(body int32) {
	b := w.bodies.At(body)
	for slot, s := range w.shapesOf(body) {
		velocity, spinReach := s.course(b)
		travel := velocity.Scale(horizon)
		needed := swept(s.bounds, travel).Pad(float32(s.margin()*0.5) + spinReach)
		slack := float32(2 * (s.padding() + float32(leadTicks*travel.Length())))
		if !s.padded.Contains(needed) || !needed.Pad(slack).Contains(s.padded) {
			w.updatePadding(slot, b)
		}
	}
}

func (w *World) updatePadding(slot int32, b *body) {
	s := w.shapes.At(slot)
	velocity, spinReach := s.course(b)
	w.setPadded(slot, swept(s.bounds, velocity.Scale(leadTicks*Dt)).Pad(s.padding()+spinReach))
}

func (w *World) setPadded(slot int32, box geom.Box) {
	s := w.shapes.At(slot)
	s.padded = box
	w.treeOf(s).Move(s.leaf, s.padded)
	w.moved.Add(slot)
}

func swept(box geom.Box, travel geom.Vec3) geom.Box {
	return geom.Box{Min: box.Min.Add(travel.Min(geom.Vec3{})), Max: box.Max.Add(travel.Max(geom.Vec3{}))}
}

// findContacts makes a contact for each new pair of neighbours. Only shapes that left their padding look.
func (w *World) findContacts() {
	for body := range w.awake.All() {
		w.predictBounds(body)
	}

	// Before a slot is given out again, the lists must forget the contact that had it.
	gone := func(slot int32) bool { return !store.Used(&w.contacts, slot) }
	w.active = slices.DeleteFunc(w.active, gone)
	w.activating = slices.DeleteFunc(w.activating, gone)
	w.mergeActivating()
	w.findPairs()
	slices.Sort(w.pairs)
	for _, pair := range w.pairs {
		w.addContact(pair.slots())
	}
	w.mergeActivating()
}

// findPairs leaves the new pairs in w.pairs. It settles which shapes are heaped before it lists a crowd.
func (w *World) findPairs() {
	w.pairs = w.pairs[:0]
	w.busy.Clear()
	w.picking.Clear()
	for slot := range w.moved.All() {
		start := len(w.pairs)
		few := w.findNeighbours(slot, fewNeighbours)
		heaped := !few && w.overcrowded(slot)
		w.setHeaped(slot, heaped)
		if heaped {
			w.picking.Add(slot)
		} else if !few {
			w.busy.Add(slot)
		}
		if !few {
			w.pairs = w.pairs[:start]
		}
	}
	w.leaveToHeaped(0)
	for slot := range w.busy.All() {
		start := len(w.pairs)
		w.findNeighbours(slot, math.MaxInt)
		w.leaveToHeaped(start)
	}
	for slot := range w.picking.All() {
		w.pickNeighbours(slot)
	}
	w.moved.Clear()
}

// findNeighbours lists a moved shape's new pairs. It gives up, and returns false, if it has more neighbours than most.
func (w *World) findNeighbours(slot int32, most int) bool {
	s := w.shapes.At(slot)
	consider := func(other int32) bool {
		if other > slot || !w.moved.Has(other) { // Otherwise it is itself, or the other lists the pair.
			w.considerPair(slot, other)
		}
		most--
		return most >= 0
	}
	if w.bodies.At(s.body).def.Motion == Static {
		return w.movingTree.Query(s.padded, consider)
	}
	return w.neighbours(s.padded, consider)
}

// neighbours is [tree.Tree.Query] for both trees.
func (w *World) neighbours(box geom.Box, visit func(slot int32) bool) bool {
	return w.movingTree.Query(box, visit) && w.staticTree.Query(box, visit)
}

func (w *World) considerPair(a, b int32) {
	if !w.paired(a, b) && w.shouldCollide(w.shapes.At(a), w.shapes.At(b)) {
		w.pairs = append(w.pairs, keyOf(a, b))
	}
}

// paired reports whether two shapes have a contact. The activating list must be empty.
func (w *World) paired(a, b int32) bool {
	const few = 64 // Two large compounds may have thousands of contacts to go through.
	bodyA := w.shapes.At(a).body
	bodyB := w.shapes.At(b).body
	key := keyOf(a, b)
	degree := min(w.contactGraph.Degree(bodyA), w.contactGraph.Degree(bodyB))
	if degree <= few || !w.awake.Has(bodyA) && !w.awake.Has(bodyB) {
		return w.hasContact(bodyA, bodyB, key)
	}
	_, found := slices.BinarySearchFunc(w.active, key, func(slot int32, key pairKey) int {
		return cmp.Compare(w.contacts.At(slot).key(), key)
	})
	return found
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

// mergeActivating moves the activating contacts into their places among the active ones.
func (w *World) mergeActivating() {
	slices.SortFunc(w.activating, w.compareContacts)
	old := len(w.active) - 1
	w.active = append(w.active, w.activating...)
	for to, from := len(w.active)-1, len(w.activating)-1; from >= 0; to-- {
		if old >= 0 && w.compareContacts(w.active[old], w.activating[from]) > 0 {
			w.active[to] = w.active[old]
			old--
		} else {
			w.active[to] = w.activating[from]
			from--
		}
	}
	w.activating = w.activating[:0]
}
