package collide

import (
	"slices"

	"tumbledown/sim/geom"
)

// supportPlane is the plane of a contact that holds the whole body in front of it, as a floor does.
type supportPlane struct {
	plane
	place place
	depth float32
}

// dropHidden removes the patches that the body's centre cannot see. It returns the least cosine of any with the first.
func (ps *patches) dropHidden(m *Mesh, center geom.Vec3) float32 {
	likeness := float32(1)
	for i := range ps.list {
		likeness = geom.Min(likeness, ps.list[i].normal.Dot(ps.list[0].normal))
	}
	// What is in a patch's way is nearer, so it has a patch too. If all agree, there is nothing to catch on.
	if likeness < 0.9 {
		ps.list = slices.DeleteFunc(ps.list, func(p patch) bool {
			t := m.triangle(p.triangle)
			return !p.seen && !slices.ContainsFunc(ps.points[p.first:p.end], func(point Point) bool {
				return !m.isHidden(&t, point.onA(p.normal), p.normal, center)
			})
		})
		for i := range ps.list {
			ps.list[i].seen = true
		}
	}
	return likeness
}

// dropGhosts removes the patches that the body cannot reach, and finds the support planes among the rest.
func (ps *patches) dropGhosts(m *Mesh, center geom.Vec3) {
	likeness := ps.dropHidden(m, center)
	ps.findSupports()
	if likeness < nearlyParallel {
		ps.list = slices.DeleteFunc(ps.list, func(p patch) bool {
			t := m.triangle(p.triangle)
			return slices.ContainsFunc(ps.supports, func(s supportPlane) bool {
				return s.covers(&p, &t, ps.points[p.first:p.end])
			})
		})
	}
}

func (ps *patches) findSupports() {
	ps.supports = ps.supports[:0]
	for i := range ps.list {
		p := &ps.list[i]
		if p.place == acrossFace || slices.ContainsFunc(ps.supports, func(s supportPlane) bool {
			return s.place == p.place && s.normal.Dot(p.normal) >= faceOn
		}) {
			continue
		}
		offset := p.normal.Dot(onSurface(ps.points[p.first:p.end], p.normal))
		ps.supports = append(ps.supports, supportPlane{plane{p.normal, offset}, p.place, p.depth})
	}
}

// covers reports whether s already keeps the body off a patch, whose triangle and points are given.
// A floor does so for the cliff below it, and its edge for the floor, once a box is tipping over.
func (s *supportPlane) covers(p *patch, t *triangle, points []Point) bool {
	switch {
	case s.normal.Dot(p.normal) >= nearlyParallel:
		return false
	case s.place == onFace:
		// The points alone would not tell: the foot of a ramp is level with the floor too. Of two
		// faces that are each behind the other, the shallower is the way out.
		return t.reach(s.plane) <= flush && (p.place == acrossFace || p.depth < geom.Min(s.depth, 0))
	}
	return p.place == acrossFace && !slices.ContainsFunc(points, func(point Point) bool {
		return s.height(point.onA(p.normal)) > seamWidth
	})
}
