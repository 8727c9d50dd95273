package collide

import "tumbledown/sim/geom"

// screens is the last few planes that were found to lie between a shape and a triangle. Each has the whole shape in
// front of it, and so hides the triangle's neighbours too, and whole branches of the tree: the shape's own
// underside becomes the test of what is near it, where its bounds would take in all the ground below.
type screens struct {
	reach  float32 // What is further than this behind one is hidden.
	added  int
	planes [4]plane
}

func (s *screens) add(p plane) {
	s.planes[s.added%len(s.planes)] = p
	s.added++
}

func (s *screens) count() int { return min(s.added, len(s.planes)) }

// hideBox looks at the corner that is furthest in front of each.
func (s *screens) hideBox(box *geom.Box) bool {
	least := float32(huge)
	for i := range s.count() {
		p := &s.planes[i]
		low, high := box.Min.Mul(p.normal).Neg(), box.Max.Mul(p.normal).Neg()
		least = min(least, -(min(low.X, high.X)+min(low.Y, high.Y)+min(low.Z, high.Z))-p.offset)
	}
	return least < -s.reach
}

func (s *screens) hide(t *triangle) bool {
	for i := range s.count() {
		p := &s.planes[uint(s.added-1-i)%uint(len(s.planes))] // The latest is likeliest.
		if min(-t[0].Dot(p.normal), -t[1].Dot(p.normal), -t[2].Dot(p.normal))+p.offset > s.reach {
			return true
		}
	}
	return false
}

// screenOff notes that the shape keeps a gap from the current triangle, along a normal that points to the shape.
func (v *meshQuery) screenOff(normal geom.Vec3, gap float32) {
	_, reach := support(v.triangle[:], normal)
	v.screens.add(plane{normal, reach + gap - v.roundoff})
}
