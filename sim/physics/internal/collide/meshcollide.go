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
	sink   float32 // Like shallow, but far from any edge.

	index    uint32
	triangle triangle
	front    plane // Facing the centre.
}

// shallow is the overlap, in metres, up to which a body over a triangle surely came from its front.
const shallow = 2 * Slop

func (s *Scratch) visit(m *Mesh, shape *Shape, pose geom.Pose, margin float32) visitor {
	v := visitor{mesh: m, shape: shape, center: pose.Apply(shape.centroid()), margin: margin}
	v.sink = geom.Max(shallow, float32(shape.inner*0.5))
	v.slack = tolerance(shape.inner, shape.outer+largest(pose.Position))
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
	s.floors = s.floors[:0]
	doubtful := s.nearby[:0]
	for _, index := range s.nearby {
		if height := s.moveTo(&v, index); height <= margin && !s.collideFace(&v, height) {
			doubtful = append(doubtful, index)
		}
	}
	for _, index := range doubtful {
		s.collideTriangle(&v, s.moveTo(&v, index))
	}
	s.patches.dropGhosts(m, v.center)
	return s.patches.cluster(v.slack, out)
}

// collideFace adds the contact with the current triangle, whose plane the shape is height above, if it is plain
// that its edges play no part: the shape's lowest point is over it, or all around it is smooth.
func (s *Scratch) collideFace(v *visitor, height float32) bool {
	if height <= -v.sink {
		return false
	}
	var room Manifold
	s.slotA.triangle(&v.triangle, v.front.normal)
	over := s.overFace(v, &room)
	if depth := deepest(over); depth > -shallow && depth <= height+v.slack {
		if len(s.floors) == 0 || s.floors[len(s.floors)-1].normal.Dot(v.front.normal) < faceOn {
			s.floors = append(s.floors, v.front)
		}
	} else if v.shape.isRound() || !v.mesh.isInner(v.index) {
		return false
	}
	s.addFace(v, over, height)
	return true
}

// collideTriangle adds the contact with the current triangle, be it with its face or an edge.
func (s *Scratch) collideTriangle(v *visitor, height float32) {
	var room, alone Manifold
	s.slotA.triangle(&v.triangle, v.front.normal)
	for _, floor := range s.floors {
		// The shape is held above this plane, so it meets nothing under it, and no edge that is level with it.
		if v.triangle.reach(floor) <= v.slack {
			if floor.normal.Dot(v.front.normal) >= nearlyParallel {
				s.addFace(v, s.overFace(v, &room), height)
			}
			return
		}
	}
	if s.collideAlone(v, &alone); alone.Count == 0 {
		return
	}
	points, lean := alone.Points[:alone.Count], alone.Normal.Dot(v.front.normal)
	if lean >= faceOn {
		s.addFace(v, points, height)
		return
	}
	lay, normal := covered, v.front.normal
	if lean > -flatCosine || deepest(points) > -shallow { // Never push a body out through the back.
		lay, normal = s.layAround(v, onSurface(points, alone.Normal), alone.Normal)
	}
	switch {
	case lay == exposed:
		s.patches.add(v.index, normal, points, atEdge)
	case lay == smooth && v.shape.isRound():
		for i, p := range points {
			height := p.Separation + v.round.radius
			onCore := p.Position.AddScaled(alone.Normal, float32((height+v.round.radius)*0.5))
			points[i] = v.round.point(onCore, normal, height, p.ID)
		}
		fallthrough
	case lay == smooth:
		s.patches.add(v.index, normal, points, onFace)
	default:
		over := s.overFace(v, &room)
		// What is over the face is at most 1/lean times as deep as the ghost. For a triangle met edge on,
		// that could be half the body, so it counts only if nothing else holds the body at all.
		if lean > 0.5 && len(over) > 0 {
			s.addFace(v, over, height)
		} else if deepest(points) < -v.slack {
			s.patches.keepInReserve(v.index, normal, Point{points[0].Position, deepest(points), cornerID})
		}
	}
}

// faceOn is the cosine within which a normal is a triangle's own but for roundoff.
const faceOn = 1 - 1e-6

func (s *Scratch) addFace(v *visitor, points []Point, height float32) {
	place := onFace
	if deepest(points) > height+v.slack {
		place = acrossFace
	}
	s.patches.add(v.index, v.front.normal, points, place)
}

// overFace returns the contacts of the part of the shape that is over the current triangle, along
// its normal. They last until the scratch or the manifold is next used.
func (s *Scratch) overFace(v *visitor, room *Manifold) []Point {
	if !v.shape.isRound() {
		return s.solids.clip(&s.clipper, axis{kind: faceOfA}, v.margin, float32(v.slack*0.1))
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
