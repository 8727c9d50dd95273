package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/tree"
)

// Two shapes have a contact while their padded bounds overlap. The padding
// lets a shape move a little, and onward for a few ticks, before the tree hears of it.
const (
	padding       = 0.05 // metres
	leadTicks     = 3
	partLeadTicks = 8 // For a small part of a large body.

	crowdedNeighbours = 12 // With more, a shape is padded as little as can be.
)

// padding and margin are less for a small shape, or each grain in a pile would have a contact with thousands.
func (s *shape) padding() float32 { return geom.Clamp(s.outer, collide.Slop, padding) }
func (s *shape) margin() float32  { return geom.Clamp(s.outer, collide.Slop, collide.Margin) }

// lead returns for how many ticks of its motion a shape is padded. Without more
// for the parts of a falling tree, they would search every other tick, only to find each other.
func (s *shape) lead(b *body) float32 {
	if b.reach > float32(8*s.outer) {
		return partLeadTicks
	}
	return leadTicks
}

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
		s.crowded = false
		w.moved.Remove(slot)
	}
}

// updateBounds tells the broad phase that a body has moved.
func (w *World) updateBounds(body int32) {
	w.slots = w.findBounds(body, w.slots[:0])
	for _, slot := range w.slots {
		w.setPadded(slot, w.shapes.At(slot).padded)
	}
}

// findBounds is the part of updateBounds that may run on any thread. It appends the shapes that it pads afresh.
func (w *World) findBounds(body int32, repadded []int32) []int32 {
	b := w.bodies.At(body)
	for slot, s := range w.shapesOf(body) {
		s.bounds = w.formOf(s).Bounds(s.worldPose(b))
		if s.leaf != 0 && !s.padded.Contains(s.bounds.Pad(float32(s.margin()*0.5))) {
			velocity, spinReach := s.course(b)
			s.padded = s.padAhead(b, velocity, spinReach)
			repadded = append(repadded, slot)
		}
	}
	return repadded
}

// moveLeaves tells the tree of awake shapes that were padded afresh.
func (w *World) moveLeaves(repadded []int32) {
	rebuild := w.movingTree.WorthRebuilding(len(repadded))
	for _, slot := range repadded {
		w.moved.Add(slot)
		if s := w.shapes.At(slot); rebuild {
			w.movingTree.Place(s.leaf, s.padded)
		} else {
			w.movingTree.Move(s.leaf, s.padded)
		}
	}
	if rebuild {
		w.movingTree.Rebuild(&w.builder)
	}
}

// predictBounds makes awake shapes' padded bounds hold all that they may touch in this tick, and not much more.
func (w *World) predictBounds(from, to int, repadded []int32) []int32 {
	for body := range w.awake.Part(from, to) {
		if w.recalled.Has(body) {
			continue
		}
		b := w.bodies.At(body)
		for slot, s := range w.shapesOf(body) {
			velocity, spinReach := s.course(b)
			travel := velocity.Scale(horizon)
			needed := swept(s.bounds, travel).Pad(float32(s.margin()*0.5) + spinReach)
			slack := float32(2 * (s.padding() + float32(s.lead(b)*travel.Length())))
			if !s.padded.Contains(needed) || !needed.Pad(slack).Contains(s.padded) {
				s.padded = s.padAhead(b, velocity, spinReach)
				repadded = append(repadded, slot)
			}
		}
	}
	return repadded
}

// padAhead returns new padded bounds for a shape on a course. In a crowd, more
// padding would bring in idle contacts that cost more than the searches that it saves.
func (s *shape) padAhead(b *body, velocity geom.Vec3, spinReach float32) geom.Box {
	if s.crowded {
		return swept(s.bounds, velocity.Scale(horizon)).Pad(s.margin() + spinReach)
	}
	return swept(s.bounds, velocity.Scale(s.lead(b)*Dt)).Pad(s.padding() + spinReach)
}

func (w *World) setPadded(slot int32, box geom.Box) {
	s := w.shapes.At(slot)
	s.padded = box
	w.treeOf(s).Move(s.leaf, s.padded)
	w.moved.Add(slot)
}

// swept uses the built-in min, which has no branch to guess.
func swept(box geom.Box, travel geom.Vec3) geom.Box {
	back := geom.V(min(travel.X, 0), min(travel.Y, 0), min(travel.Z, 0))
	return geom.Box{Min: box.Min.Add(back), Max: box.Max.Add(travel.Sub(back))}
}

// findContacts makes a contact for each new pair of neighbours. Only shapes that left their padding look.
func (w *World) findContacts() {
	w.slots = w.recognise(w.slots[:0])
	w.slots = append(w.slots, w.shareAwake((*World).predictBounds)...)
	w.moveLeaves(w.slots)
	w.forgetRemoved()
	w.recall()
	w.mergeActivating()
	const contactsPerMove = 100 // It takes as long to index so many as to do without for one shape.
	if w.moved.Len()*contactsPerMove > len(w.active) {
		w.indexActive()
	}
	w.findPairs()
	store.SortKeys(w.pairs, 0, &w.sparePairs)
	for _, pair := range w.pairs {
		w.addContact(pair.slots())
	}
	w.mergeActivating()
	w.index.drop()
}

// neighbours is [tree.Tree.Query] for both trees.
func (w *World) neighbours(box geom.Box, visit func(slot int32) bool) bool {
	return w.movingTree.Query(box, visit) && w.staticTree.Query(box, visit)
}
