package collide

import "tumbledown/sim/geom"

// near appends the triangles whose bounds overlap box, in order.
func (m *Mesh) near(box geom.Box, found []uint32) []uint32 {
	v := meshQuery{mesh: m}
	v.visit(box, func() bool {
		found = append(found, v.index)
		return true
	})
	return found
}

// visit makes each of them that no screen hides the current triangle, and calls each.
// If that returns false, so does visit, at once.
func (v *meshQuery) visit(box geom.Box, each func() bool) bool {
	var stack [maxDepth]uint32
	for at, depth := uint32(0), 0; ; {
		n := &v.mesh.nodes[at]
		if meet(&n.box, &box) && (v.screens.added == 0 || !v.screens.hideBox(&n.box)) {
			if n.count == 0 {
				at = n.index
				stack[depth] = at + 1
				depth++
				continue
			}
			for v.index = n.index; v.index < n.index+uint32(n.count); v.index++ {
				v.triangle.load(v.mesh, v.index)
				if !v.screens.hide(&v.triangle) && v.triangle.meets(&box) && !each() {
					return false
				}
			}
		}
		if depth == 0 {
			return true
		}
		depth--
		at = stack[depth]
	}
}

// meet is [geom.Box.Overlaps] with one branch for the processor to guess, and not six.
func meet(a, b *geom.Box) bool {
	p, q := a.Max.Sub(b.Min), b.Max.Sub(a.Min)
	return min(min(p.X, q.X), min(p.Y, q.Y), min(p.Z, q.Z)) >= 0
}

// sweep walks the triangles that a moving box may meet, roughly nearest first.
type sweep struct {
	mesh      *Mesh
	screens   *screens  // If any.
	limit     float32   // The fraction beyond which nothing is wanted. Lower it with each hit.
	low, high geom.Vec3 // The box at the start.
	rate      geom.Vec3 // Fraction per metre on each axis.
	backward  [3]bool
	next, end uint32 // The triangles left in this leaf.
	depth     int
	stack     [maxDepth + 1]uint32
}

func (w *sweep) start(m *Mesh, box geom.Box, translation geom.Vec3) {
	rate := func(x float32) float32 { return 1 / withSign(geom.Max(geom.Abs(x), 1e-20), x) }
	// Padding by more than the roundoff of both tests keeps the boxes from culling a grazing hit.
	box = box.Pad(float32((largest(box.Min) + largest(box.Max) + m.outer) * (2 * roundoff)))
	w.mesh = m
	w.limit = 1
	w.low = box.Min
	w.high = box.Max
	w.rate = geom.V(rate(translation.X), rate(translation.Y), rate(translation.Z))
	w.backward = [3]bool{translation.X < 0, translation.Y < 0, translation.Z < 0}
	w.next = 0
	w.end = 0
	w.depth = 1
	w.stack[0] = 0
}

func (w *sweep) meets(box *geom.Box) bool {
	a, b := box.Min.Sub(w.high).Mul(w.rate), box.Max.Sub(w.low).Mul(w.rate)
	enter := max(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z), 0)
	leave := min(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z), w.limit)
	return enter <= leave
}

// triangle returns the next triangle, until there are none.
func (w *sweep) triangle() (uint32, bool) {
	for w.next == w.end {
		if w.depth == 0 {
			return 0, false
		}
		w.depth--
		switch n := &w.mesh.nodes[w.stack[w.depth]]; {
		case !w.meets(&n.box) || w.screens != nil && w.screens.hideBox(&n.box):
		case n.count > 0:
			w.next = n.index
			w.end = n.index + uint32(n.count)
		case w.backward[n.axis]:
			w.stack[w.depth] = n.index
			w.stack[w.depth+1] = n.index + 1
			w.depth += 2
		default:
			w.stack[w.depth] = n.index + 1
			w.stack[w.depth+1] = n.index
			w.depth += 2
		}
	}
	w.next++
	return w.next - 1, true
}
