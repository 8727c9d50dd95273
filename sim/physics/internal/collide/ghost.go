package collide

import "tumbledown/sim/geom"

// A triangle on its own has edges, corners and a back that the surface it is part of does not have.
// Contacts with those are ghosts, on which a sliding body would catch. They are found by looking at the
// triangles around a contact, not by a table of neighbours, so it also works where models are not
// joined vertex to vertex: at T-junctions, between tiles, and where a wall merely stands on a floor.

// seamWidth is the gap, in metres, across which two triangles count as joined.
const seamWidth = 0.001

// lay is how the surface lies around a contact with a triangle's edge or corner.
type lay uint8

const (
	exposed lay = iota // A true ridge, rim or peak.
	smooth             // A ridge of under 5°, which gives the face's normal.
	covered            // The surface rises towards the body from here, so it is nearer elsewhere.
)

// layAround judges a contact that has the given normal, at a point of the triangle whose front is given.
func (s *Scratch) layAround(m *Mesh, point, normal, front geom.Vec3) lay {
	const level = 0.01 // The sine of the rise that is put down to roundoff.
	width := seamWidth + float32(largest(point)*roundoff)
	onward, result := normal.Reject(front).Unit(), exposed
	s.around = m.near(geom.Box{Min: point, Max: point}.Pad(width), s.around[:0])
	for _, index := range s.around {
		t := m.triangle(index)
		way := t.from(point)
		if way.LengthSq() > float32(width*width) {
			continue
		}
		flat := normal.Dot(front) >= flatCosine && geom.Abs(t.area().Unit().Dot(front)) >= flatCosine
		for _, vertex := range t {
			out := vertex.Sub(point).Sub(way)
			least := float32(out.Length()*level) + float32(width*0.1)
			if out.Dot(normal) > least {
				return covered
			}
			if flat && out.Dot(onward) > least {
				result = smooth
			}
		}
	}
	return result
}

// isHidden reports whether other triangles come between a body's centre and a point of t, which has the
// given normal. So it is with the back of a cliff, to a box that has sunk a hair into the floor above it.
func (m *Mesh) isHidden(t *triangle, point, normal, center geom.Vec3) bool {
	// The point may be on the very edge of what hides the rest.
	point = point.Add(t.centroid().Sub(point).Limit(2 * Slop))
	sight := segment{center, point.Sub(center)}
	if largest(sight.span) < shortestMove {
		return false
	}
	ray := newShearedRay(sight)
	var walk sweep
	walk.start(m, geom.Box{Min: center, Max: center}, sight.span)
	for index, ok := walk.triangle(); ok; index, ok = walk.triangle() {
		other := m.triangle(index)
		if fraction, hit := ray.hit(&other); hit && fraction > 0 && fraction < 1 &&
			geom.Abs(other.area().Unit().Dot(normal)) < flatCosine {
			return true
		}
	}
	return false
}
