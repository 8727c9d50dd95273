package collide

import "tumbledown/sim/geom"

// screens is the last few planes that were found to lie between a shape and a triangle. Each has the whole shape in
// front of it, and so hides the triangle's neighbours too, and whole branches of the tree: the shape's own
// underside becomes the test of what is near it, where its bounds would take in all the ground below.
type screens struct {
	reach  float32 // What is further than this behind one is hidden.
	added  int32
	planes [mostScreens]plane
}

const mostScreens = 4

func (s *screens) add(p plane) {
	s.planes[s.added%mostScreens] = p
	s.added++
}

// hideBox looks at the corner that is furthest in front of each.
func (s *screens) hideBox(low, high geom.Vec3) (hidden bool) {
	if s.added == 0 {
		return false
	}
	for i := range s.planes {
		if p := &s.planes[i]; int32(i) < s.added {
			a, b := low.Mul(p.normal), high.Mul(p.normal)
			hidden = geom.Max(a.X, b.X)+geom.Max(a.Y, b.Y)+geom.Max(a.Z, b.Z) < p.offset-s.reach || hidden
		}
	}
	return hidden
}

func (s *screens) hide(a, b, c geom.Vec3) (hidden bool) {
	if s.added == 0 {
		return false
	}
	for i := range s.planes {
		if p := &s.planes[i]; int32(i) < s.added {
			hidden = geom.Max(a.Dot(p.normal), geom.Max(b.Dot(p.normal), c.Dot(p.normal))) < p.offset-s.reach || hidden
		}
	}
	return hidden
}

// screenOff notes that the shape keeps a gap from the current triangle, along a normal that points to the shape.
func (v *meshQuery) screenOff(normal geom.Vec3, gap float32) {
	reach := -min(-v.triangle[0].Dot(normal), -v.triangle[1].Dot(normal), -v.triangle[2].Dot(normal))
	v.screens.add(plane{normal, reach + gap - v.roundoff})
}
