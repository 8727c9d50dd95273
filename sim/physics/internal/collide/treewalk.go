package collide

import (
	"math/bits"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// walk goes through the triangles that a moving box may meet, and that no screen hides.
type walk struct {
	mesh    *Mesh
	swept   geom.Box // All the way.
	screens screens

	far   bool      // It moves further than it is wide, so its way is much less than the swept box.
	box   geom.Box  // At the start.
	rate  geom.Vec3 // Fraction per metre on each axis.
	limit float32   // The fraction beyond which nothing is wanted. Lower it with each hit.
}

var (
	nodeSieve = lanes.SieveOf((*walk).meetsChild)
	leafSieve = lanes.SieveOf((*walk).meetsTriangle)
)

func (w *walk) start(m *Mesh, box geom.Box, translation geom.Vec3) {
	w.mesh = m
	w.limit = 1
	w.far = translation.LengthSq() > box.Size().LengthSq()
	if w.far {
		rate := func(x float32) float32 { return 1 / withSign(geom.Max(geom.Abs(x), 1e-20), x) }
		w.rate = geom.V(rate(translation.X), rate(translation.Y), rate(translation.Z))
		// Padding by more than the roundoff of both tests keeps the boxes from culling a grazing hit.
		box = box.Pad(float32((largest(box.Min) + largest(box.Max) + m.outer) * (2 * roundoff)))
	}
	w.box = box
	w.swept = box.Union(geom.Box{Min: box.Min.Add(translation), Max: box.Max.Add(translation)})
}

// passes reports whether the moving box goes through another before the limit.
func (w *walk) passes(low, high geom.Vec3) bool {
	a, b := low.Sub(w.box.Max).Mul(w.rate), high.Sub(w.box.Min).Mul(w.rate)
	enter, leave := a.Min(b), a.Max(b)
	return geom.Max(geom.Max(enter.X, enter.Y), geom.Max(enter.Z, 0)) <=
		geom.Min(geom.Min(leave.X, leave.Y), geom.Min(leave.Z, w.limit))
}

func (w *walk) meetsChild(n *node, lane int) bool {
	low, high, box := n.low.at(lane), n.high.at(lane), &w.swept
	meets := low.X <= box.Max.X && high.X >= box.Min.X && low.Z <= box.Max.Z && high.Z >= box.Min.Z &&
		low.Y <= box.Max.Y && high.Y >= box.Min.Y
	if w.far {
		meets = meets && w.passes(low, high)
	}
	return meets && !w.screens.hideBox(low, high)
}

func (w *walk) meetsTriangle(l *leaf, lane int) bool {
	a, b, c := l.corners[0].at(lane), l.corners[1].at(lane), l.corners[2].at(lane)
	meets := spans(a, b, c, &w.swept)
	if w.far {
		meets = meets && w.passes(a.Min(b).Min(c), a.Max(b).Max(c))
	}
	return meets && !w.screens.hide(a, b, c)
}

// triangles yields their indices, roughly nearest first. A new screen or limit holds from the next one on.
func (w *walk) triangles(yield func(uint32) bool) { w.visitNode(&w.mesh.nodes[0], yield) }

func (w *walk) visitNode(n *node, yield func(uint32) bool) bool {
	backward := w.far && parts(w.rate)[n.axis] < 0
	for left := nodeSieve.Run(w, n, n.used); left != 0; {
		lane := bits.TrailingZeros8(left)
		if backward {
			lane = bits.Len8(left) - 1
		}
		screens, limit := w.screens.added, w.limit
		if child := n.children[lane]; child < 0 && !w.visitLeaf(uint32(^child), yield) ||
			child > 0 && !w.visitNode(&w.mesh.nodes[child], yield) {
			return false
		}
		left &^= 1 << lane
		if left != 0 && (w.screens.added != screens || w.limit != limit) {
			left = nodeSieve.Run(w, n, left)
		}
	}
	return true
}

func (w *walk) visitLeaf(index uint32, yield func(uint32) bool) bool {
	l := &w.mesh.leaves[index]
	for left := leafSieve.Run(w, l, l.used); left != 0; {
		screens := w.screens.added
		if !yield(index*lanes.Width + uint32(bits.TrailingZeros8(left))) {
			return false
		}
		left &= left - 1
		if left != 0 && w.screens.added != screens {
			left = leafSieve.Run(w, l, left)
		}
	}
	return true
}

// near appends the triangles whose bounds overlap box, in order.
func (m *Mesh) near(box geom.Box, found []uint32) []uint32 {
	var w walk
	w.start(m, box, geom.Vec3{})
	for index := range w.triangles {
		found = append(found, index)
	}
	return found
}
