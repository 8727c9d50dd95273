package physics

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/tree"
)

// Shapes at one place would have a contact for every pair. So a moving shape with more around it than a pile has room
// for is heaped: it passes through other heaped shapes, and meets only the largest few of the rest. Any other shape has
// few neighbours of its own size or more, and so the contacts, and the time to find them, grow only as the shapes do.

// What a neighbour adds to a shape's crowding, and how much of that it can bear.
const (
	nearCrowding  = 1
	touchCrowding = 4
	deepCrowding  = 32
	mostCrowding  = 1024

	// fewNeighbours cannot crowd a shape, whatever they are.
	fewNeighbours = mostCrowding / deepCrowding
	// A shape with manyNeighbours stops listing them until it is known not to be heaped.
	manyNeighbours = 2 * fewNeighbours
	// heapedPicks is how many static shapes a heaped one meets, and how many that move.
	heapedPicks = 16
)

// heapedRank is the least rank of a heaped shape.
const heapedRank = 1 << 31

// rank orders the shapes that a heaped one may meet: solids before triggers, then the larger first, then by slot.
func (s *shape) rank(slot int32) uint32 {
	const slotBits, hugeExponent = 25, 127 + 20
	rank := min(hugeExponent-min(math.Float32bits(s.outer)>>23, hugeExponent), 31)<<slotBits | uint32(slot)
	if s.trigger {
		rank |= heapedRank >> 1
	}
	if s.heaped {
		rank |= heapedRank
	}
	return rank
}

// overcrowded reports whether a shape should be heaped. It stops as soon as it knows,
// which changes no answer, since the crowding only grows.
func (w *World) overcrowded(slot int32) bool {
	s, crowding := w.shapes.At(slot), 0
	if s.leaf == 0 || w.bodies.At(s.body).def.Motion == Static {
		return false
	}
	return !w.neighbours(s.padded, func(other int32) bool {
		// A tray is not crowded by the peas on it. They count it instead.
		if other != slot && w.shapes.At(other).outer >= float32(s.outer*0.5) {
			crowding += w.crowding(slot, other)
		}
		return crowding <= mostCrowding
	})
}

func (w *World) crowding(a, b int32) int {
	e := w.orderedPairOf(a, b)
	margin := e.margin()
	switch {
	case !e.shapeA.bounds.Pad(margin).Overlaps(e.shapeB.bounds) || !w.shouldCollide(e.shapeA, e.shapeB):
		return nearCrowding
	case e.shapeA.trigger || e.shapeB.trigger:
		return touchCrowding
	}
	pose, _ := e.relative()
	deep := float32(e.shapeB.inner * 0.5)
	if !e.shapeA.mesh() {
		deep = geom.Min(deep, float32(e.shapeA.inner*0.5))
		apart := pose.Apply(w.specOf(e.shapeB).centroid).Distance(w.specOf(e.shapeA).centroid)
		if apart < e.shapeA.inner+e.shapeB.inner-deep {
			return deepCrowding
		}
	}
	var cache collide.Cache
	w.found = w.collider.Collide(w.formOf(e.shapeA), w.formOf(e.shapeB), pose, margin, &cache, w.found[:0])
	switch {
	case len(w.found) == 0:
		return nearCrowding
	case deepest(&w.found[0]).Separation < -deep:
		return deepCrowding
	}
	return touchCrowding
}

func (w *World) setHeaped(slot int32, heaped bool) {
	if s := w.shapes.At(slot); s.heaped != heaped {
		s.heaped = heaped
		w.movingTree.Remove(s.leaf)
		s.leaf = w.movingTree.Insert(s.padded, slot, s.rank(slot))
	}
}

// pickNeighbours finds the new pairs of a heaped shape.
func (w *World) pickNeighbours(slot int32) {
	var room [heapedPicks]int32
	box := w.shapes.At(slot).padded
	for _, t := range [...]*tree.Tree{&w.staticTree, &w.movingTree} {
		for _, other := range t.Lowest(box, heapedRank, room[:0]) {
			if w.isNewPair(slot, other) {
				w.pairs = append(w.pairs, keyOf(slot, other))
			}
		}
	}
}

// Heap reports whether a shape is the first in a heap: it is too crowded to meet all that is around it,
// and no earlier shape there is. If so it returns how many others its bounds overlap. It changes nothing.
func (w *World) Heap(id ShapeID) (others int, first bool) {
	slot := store.Find(&w.shapes, uint64(id))
	if !w.overcrowded(slot) {
		return 0, false
	}
	first = w.neighbours(w.shapes.At(slot).padded, func(other int32) bool {
		others++
		return other >= slot || !w.overcrowded(other)
	})
	if !first {
		return 0, false
	}
	return others - 1, true
}
