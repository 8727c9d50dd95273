package collide

import (
	"slices"

	"tumbledown/sim/geom"
)

// A triangle on its own has edges, corners and a back that the surface it is part of does not have.
// Contacts with those are ghosts, on which a sliding body would catch. They are found by looking at the
// triangles around a contact, not by a table of neighbours, so it also works where models are not
// joined vertex to vertex: at T-junctions, between tiles, and where a wall merely stands on a floor.

const (
	// seamWidth is the gap, in metres, across which two triangles count as joined.
	seamWidth = 0.001
	// flush is how far, in metres, a triangle may stand out from a plane and count as behind it.
	flush = Slop / 2
)

// lay is how the surface lies around a contact with a triangle's edge or corner.
type lay uint8

const (
	exposed lay = iota // A true ridge, rim or peak.
	smooth             // A ridge of under 5°, which gives the face's normal.
	covered            // The surface rises towards the body from here, so it is nearer elsewhere.
)

// layAround judges a contact with the current triangle that has the given place and normal.
// It also returns the normal to use: that one if the contact is exposed, and otherwise a face's.
func (s *Scratch) layAround(v *visitor, point, normal geom.Vec3) (lay, geom.Vec3) {
	// So much of a rise is put down to error. A solid's face may stand in for a normal 2° away.
	level, least := float32(0.04), v.slack
	if v.shape.isRound() {
		level, least = 0.005, float32(v.slack*0.1)
	}
	width := seamWidth + float32(largest(point)*roundoff)
	point = point.Add(v.triangle.from(point))
	result, use := exposed, normal
	s.around = v.mesh.near(geom.Box{Min: point, Max: point}.Pad(width), s.around[:0])
	for _, index := range s.around {
		t := v.mesh.triangle(index)
		if index == v.index || t.from(point).LengthSq() > float32(width*width) {
			continue
		}
		if t.runsOn(point, normal, level, least) {
			return covered, v.front.normal
		}
		// The fold is smooth if a face nearly square to the normal goes on the way that the normal leans.
		own := t.area().Unit()
		own = own.Scale(withSign(1, own.Dot(normal)))
		face := own
		if v.front.normal.Dot(normal) >= flatCosine {
			face = v.front.normal
		}
		if face.Dot(normal) >= flatCosine && face.Dot(own) >= flatCosine && t.runsOn(point, normal.Reject(face).Unit(), level, width) {
			result, use = smooth, face
		}
	}
	return result, use
}

// runsOn reports whether t goes further than least in a direction from a point, on top of a rise whose sine is level.
func (t *triangle) runsOn(from, direction geom.Vec3, level, least float32) bool {
	for _, vertex := range t {
		if out := vertex.Sub(from); out.Dot(direction) > float32(out.Length()*level)+least {
			return true
		}
	}
	return false
}

// isHidden reports whether a triangle that t is wholly behind comes between a body's centre and a point
// of t, which has the given normal. So it is with a cliff, to a box that has sunk a hair into the floor above it.
func (m *Mesh) isHidden(t *triangle, point, normal, center geom.Vec3) bool {
	// The point may be on an edge. A face is judged a little way in, and an edge a little way short.
	if geom.Abs(t.area().Unit().Dot(normal)) >= flatCosine {
		point = point.Add(t.centroid().Sub(point).Limit(2 * Slop))
	} else {
		point = point.Add(center.Sub(point).Limit(2 * seamWidth))
	}
	sight := segment{center, point.Sub(center)}
	if largest(sight.span) < shortestMove {
		return false
	}
	ray := newShearedRay(sight)
	var walk sweep
	walk.start(m, geom.Box{Min: center, Max: center}, sight.span)
	for index, ok := walk.triangle(); ok; index, ok = walk.triangle() {
		other := m.triangle(index)
		if fraction, hit := ray.hit(&other); !hit || fraction <= 0 || fraction >= 1 {
			continue
		}
		if screen := other.turnTo(center); t.reach(screen) <= flush && screen.normal.Dot(normal) < flatCosine {
			return true
		}
	}
	return false
}

// shelter is the plane of a contact that the whole body is in front of, and is held there.
type shelter struct {
	plane
	place place
}

// dropGhosts removes the patches that the body cannot reach.
func (ps *patches) dropGhosts(m *Mesh, center geom.Vec3) {
	likeness := float32(1)
	for i := range ps.list {
		likeness = geom.Min(likeness, ps.list[i].normal.Dot(ps.list[0].normal))
	}
	// What is in a patch's way is nearer, so it has a patch too. If all agree, there is nothing to catch on.
	if likeness >= nearlyParallel {
		return
	}
	ps.findShelters()
	ps.list = slices.DeleteFunc(ps.list, func(p patch) bool {
		t, points := m.triangle(p.triangle), ps.points[p.first:p.end]
		if p.place == acrossFace && slices.ContainsFunc(ps.shelters, func(s shelter) bool { return s.covers(&t, points, p.normal) }) {
			return true
		}
		return likeness < 0.9 && !slices.ContainsFunc(points, func(point Point) bool {
			return !m.isHidden(&t, point.onA(p.normal), p.normal, center)
		})
	})
}

func (ps *patches) findShelters() {
	ps.shelters = ps.shelters[:0]
	for i := range ps.list {
		p := &ps.list[i]
		if p.place == acrossFace || slices.ContainsFunc(ps.shelters, func(s shelter) bool {
			return s.place == p.place && s.normal.Dot(p.normal) >= faceOn
		}) {
			continue
		}
		offset := p.normal.Dot(onSurface(ps.points[p.first:p.end], p.normal))
		ps.shelters = append(ps.shelters, shelter{plane{p.normal, offset}, p.place})
	}
}

// covers reports whether s already keeps the body off some points of t that have the given normal.
// A floor does so for the cliff below it, and its brink for the floor, once a box is tipping over.
func (s *shelter) covers(t *triangle, points []Point, normal geom.Vec3) bool {
	if s.normal.Dot(normal) >= nearlyParallel {
		return false
	}
	if s.place == onFace { // The foot of a ramp is level with the floor too.
		return t.reach(s.plane) <= flush
	}
	return !slices.ContainsFunc(points, func(p Point) bool { return s.height(p.onA(normal)) > seamWidth })
}
