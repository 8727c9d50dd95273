package collide

import "tumbledown/sim/geom"

// visitor is a convex shape that is being tested against a mesh's triangles, one at a time.
type visitor struct {
	mesh   *Mesh
	shape  *Shape
	round  round // If the shape is one. If not, it is B of the scratch's solids.
	center geom.Vec3
	margin float32
	slack  float32

	index    uint32
	triangle triangle
	front    plane // Facing the centre.
}

// shallow is the overlap, in metres, up to which a body over a triangle surely came from its front.
const shallow = 2 * Slop

func (s *Scratch) visit(m *Mesh, shape *Shape, pose geom.Pose, margin float32) visitor {
	v := visitor{mesh: m, shape: shape, center: pose.Apply(shape.centroid()), margin: margin}
	v.slack = tolerance(shape, shape) + float32(largest(pose.Position)*roundoff)
	if shape.isRound() {
		v.round = roundAt(shape, pose)
	} else {
		s.solids.set(&s.slotA.polytope, s.slotB.solid(shape), pose)
	}
	return v
}

// moveTo makes a triangle the current one, and returns the gap between the shape and its plane.
func (s *Scratch) moveTo(v *visitor, index uint32) float32 {
	v.index, v.triangle = index, v.mesh.triangle(index)
	v.front = v.triangle.turnTo(v.center)
	if v.shape.isRound() {
		return geom.Min(v.front.height(v.round.core.start), v.front.height(v.round.core.end())) - v.round.radius
	}
	return faceGap(&v.front, s.solids.b, &s.solids.toA)
}

func (s *Scratch) collideMesh(m *Mesh, shape *Shape, pose geom.Pose, margin float32, out []Manifold) []Manifold {
	s.nearby = m.near(shape.Bounds(pose).Pad(margin), s.nearby[:0])
	if len(s.nearby) == 0 {
		return out
	}
	v := s.visit(m, shape, pose, margin)
	s.patches.reset()
	for _, index := range s.nearby {
		if height := s.moveTo(&v, index); height <= margin {
			s.collideTriangle(&v, height)
		}
	}
	s.patches.dropHidden(m, v.center)
	return s.patches.cluster(out)
}

// collideTriangle adds the contact with the current triangle, whose plane the shape is height above.
func (s *Scratch) collideTriangle(v *visitor, height float32) {
	s.slotA.triangle(&v.triangle, v.front.normal)
	var onFace, alone Manifold
	over := s.overFace(v, &onFace)
	depth := deepest(over)
	if depth > -shallow && (depth <= height+v.slack || !v.shape.isRound() && v.mesh.isInner(v.index)) {
		s.patches.add(v.index, v.front.normal, over, true)
		return
	}
	s.collideAlone(v, &alone)
	if alone.Count == 0 {
		return
	}
	points := alone.Points[:alone.Count]
	separation, lean := deepest(points), alone.Normal.Dot(v.front.normal)
	if lean < 1-1e-6 {
		switch s.layAround(v.mesh, onSurface(points, alone.Normal), alone.Normal, v.front.normal) {
		case exposed:
			s.patches.add(v.index, alone.Normal, points, false)
			return
		case covered:
			// What is over the face is at most separation/lean deep. For a triangle met edge on, that
			// could be half the body, so it counts only if nothing else holds the body at all.
			if lean > 0.5 {
				s.patches.add(v.index, v.front.normal, s.overFace(v, &onFace), true)
			} else if separation < -v.slack {
				s.patches.keepInReserve(v.index, v.front.normal, s.overFace(v, &onFace))
			}
			return
		}
	}
	s.patches.add(v.index, v.front.normal, points, true)
}

// overFace returns the contacts of the part of the shape that is over the current triangle, along
// its normal. They last until the scratch or the manifold is next used.
func (s *Scratch) overFace(v *visitor, room *Manifold) []Point {
	if !v.shape.isRound() {
		return s.solids.clip(&s.clipper, axis{kind: faceOfA}, v.margin, 0)
	}
	v.round.lieOnFace(room, &s.slotA.polytope, 0, v.margin)
	return room.Points[:room.Count]
}

// collideAlone finds the contact with the current triangle as if it had no neighbours.
func (s *Scratch) collideAlone(v *visitor, m *Manifold) {
	switch r := &v.round; {
	case !v.shape.isRound():
		s.collideByAxes(m, &s.solids, v.margin, v.slack, &Cache{})
	case r.isBall():
		way := v.triangle.from(r.core.start)
		if g := (gap{r.core.start.Add(way), r.core.start, way.Neg().Unit(), way.Length()}); g.distance-r.radius <= v.margin {
			r.collideAcross(m, &s.slotA.polytope, g, v.margin)
		}
	default:
		r.collidePolytope(m, &s.slotA.polytope, v.margin)
	}
}

// onSurface returns the place on A of the deepest of some points.
func onSurface(points []Point, normal geom.Vec3) geom.Vec3 {
	best := &points[0]
	for i := range points {
		if points[i].Separation < best.Separation {
			best = &points[i]
		}
	}
	return best.Position.AddScaled(normal, float32(best.Separation*-0.5))
}
