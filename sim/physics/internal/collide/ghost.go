package collide

import "tumbledown/sim/geom"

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

// edgeKind is the shape of the surface around a contact with a triangle's edge or corner.
type edgeKind uint8

const (
	exposed edgeKind = iota // A true ridge, rim or peak.
	smooth                  // A ridge of under 5°, which gives the face's normal.
	covered                 // The surface rises towards the body from here, so it is nearer elsewhere.
)

// classifyContact is classifyEdge for a manifold.
func (s *Scratch) classifyContact(v *meshQuery, m *Manifold) (edgeKind, geom.Vec3) {
	return s.classifyEdge(v, onSurface(m.Points[:m.Count], m.Normal), m.Normal, m.gap())
}

// classifyEdge judges a contact with the current triangle that has the given place, normal and separation.
// It also returns the normal to use: a face's, unless the contact is exposed and no face is like it.
func (s *Scratch) classifyEdge(v *meshQuery, place, normal geom.Vec3, separation float32) (edgeKind, geom.Vec3) {
	width := seamWidth + float32(largest(place)*roundoff)
	point := v.triangle.edgePoint(place, normal)
	result, use := exposed, normal
	s.findAround(v, point, width, geom.Abs(separation)+point.Distance(place))
	var t triangle
	for _, index := range s.around {
		t.load(v.mesh, index)
		if index == v.index || t.from(point).Length() > width {
			continue
		}
		if v.rises(&t, point, normal) {
			return covered, v.front.normal
		}
		own := t.area().Unit()
		own = own.Scale(withSign(1, own.Dot(normal)))
		face := own
		if v.front.normal.Dot(normal) >= flatCosine {
			face = v.front.normal
		}
		// The normal may be that of a solid's face, which lies on t and on the edges that end under it.
		if !v.shape.isRound() && own.Dot(normal) >= nearlyParallel {
			use = face
		}
		// If t goes on the way that the normal leans, the fold is smooth, or else t rises between its corners.
		onward := point.AddScaled(normal.Reject(face).Unit(), float32(4*width))
		if face.Dot(own) < flatCosine || t.from(onward).Length() >= 2*width {
			continue
		}
		if face.Dot(normal) < flatCosine {
			return covered, v.front.normal
		}
		result, use = smooth, face
	}
	return result, use
}

// findAround lists the triangles that may be within a width of a point, which is no further than apart from the shape.
func (s *Scratch) findAround(v *meshQuery, point geom.Vec3, width, apart float32) {
	box := geom.Box{Min: point, Max: point}.Pad(width)
	s.around = s.around[:0]
	if !v.gathered || apart+width > v.margin {
		s.around = v.mesh.near(box, s.around)
		return
	}
	for i := range s.nearby {
		near, t := &s.nearby[i], &s.nearby[i].triangle
		if geom.Abs(near.front.height(point)) <= width+v.roundoff && spans(t[0], t[1], t[2], &box) {
			s.around = append(s.around, near.index)
		}
	}
}

// rises reports whether t goes along a contact's normal from its point, by more than that normal's error explains.
func (v *meshQuery) rises(t *triangle, point, normal geom.Vec3) bool {
	sine, least := float32(0.04), v.slack // A solid's face may stand in for a normal 2° away.
	if v.shape.isRound() {
		sine, least = 0.005, float32(v.slack*0.1)
	}
	for _, vertex := range t {
		if out := vertex.Sub(point); out.Dot(normal) > float32(out.Length()*sine)+least {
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
	toPoint := segment{center, point.Sub(center)}
	if largest(toPoint.span) < shortestMove {
		return false
	}
	ray := newShearedRay(toPoint)
	var w walk
	w.start(m, geom.Box{Min: center, Max: center}, toPoint.span)
	for index := range w.triangles {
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
