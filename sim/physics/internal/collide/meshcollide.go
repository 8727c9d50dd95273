package collide

import "tumbledown/sim/geom"

// meshQuery is a convex shape that is being tested against a mesh's triangles, one at a time.
type meshQuery struct {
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

func (s *Scratch) newMeshQuery(m *Mesh, shape *Shape, pose geom.Pose, margin float32) meshQuery {
	v := meshQuery{mesh: m, shape: shape, center: pose.Apply(shape.centroid()), margin: margin}
	v.sink = geom.Max(shallow, float32(shape.inner*0.5))
	v.slack = tolerance(shape.inner, shape.outer+largest(pose.Position))
	if shape.isRound() {
		v.round = roundAt(shape, pose)
	} else {
		s.solids.set(&s.bufferA.polytope, s.bufferB.solid(shape), pose)
	}
	return v
}

// moveTo makes a triangle the current one, and returns the gap between the shape and its plane.
func (s *Scratch) moveTo(v *meshQuery, index uint32) float32 {
	v.index = index
	v.triangle = v.mesh.triangle(index)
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
	v := s.newMeshQuery(m, shape, pose, margin)
	s.patches.reset()
	doubtful := s.nearby[:0]
	for _, index := range s.nearby {
		if height := s.moveTo(&v, index); height <= margin && !s.collideFace(&v, height) {
			doubtful = append(doubtful, index)
		}
	}
	// The plain contacts come first, since they settle most of the doubtful ones.
	s.patches.dropGhosts(m, v.center)
	plain := len(s.patches.list)
	for _, index := range doubtful {
		s.collideTriangle(&v, s.moveTo(&v, index))
	}
	if len(s.patches.list) > plain {
		s.patches.dropGhosts(m, v.center)
	}
	return s.patches.cluster(v.slack, out)
}

// collideFace adds the contact with the current triangle, whose plane the shape is height above, if it is plain
// that its edges play no part: the shape's lowest point is over it, or all around it is smooth.
func (s *Scratch) collideFace(v *meshQuery, height float32) bool {
	if height <= -v.sink {
		return false
	}
	var room Manifold
	s.bufferA.triangle(&v.triangle, v.front.normal)
	over := s.overFace(v, &room)
	depth := deepest(over)
	switch {
	case !v.shape.isRound() && v.mesh.isInner(v.index):
	case depth <= -shallow || depth > height+v.slack:
		return false
	case v.nearEdge(over, depth):
		if s.hooked(v, depth) {
			return false
		}
		over = s.overFace(v, &room) // The clipper has been used since.
	}
	s.addFace(v, over, height)
	return true
}

// nearEdge reports whether a shape goes through the current triangle's plane
// nearer to an edge than it is deep. For a round one, only its core counts.
func (v *meshQuery) nearEdge(over []Point, depth float32) bool {
	if depth >= -v.slack-v.shape.radius {
		return false
	}
	lowest := onSurface(over, v.front.normal).AddScaled(v.front.normal, depth)
	return v.triangle.clearance(segment{lowest, v.center.Sub(lowest)}) < -depth-v.slack
}

// hooked reports whether a shape has reached under the current triangle round an exposed edge,
// which is then a shorter way out than its depth under the face.
func (s *Scratch) hooked(v *meshQuery, depth float32) bool {
	var alone Manifold
	s.collideAlone(v, &alone)
	points := alone.Points[:alone.Count]
	if len(points) == 0 || deepest(points) <= depth+v.slack {
		return len(points) == 0
	}
	kind, _ := s.classifyEdge(v, onSurface(points, alone.Normal), alone.Normal)
	return kind == exposed
}

// faceOn is the cosine within which a normal is a triangle's own but for roundoff.
const faceOn = 1 - 1e-6

func (s *Scratch) addFace(v *meshQuery, points []Point, height float32) {
	place := onFace
	if deepest(points) > height+v.slack {
		place = acrossFace
	}
	s.patches.add(v.index, v.front.normal, points, place)
}

// overFace returns the contacts of the part of the shape that is over the current triangle, along
// its normal. They last until the scratch or the manifold is next used.
func (s *Scratch) overFace(v *meshQuery, room *Manifold) []Point {
	if !v.shape.isRound() {
		return s.solids.clip(&s.clipper, axis{kind: faceOfA}, v.margin, float32(v.slack*0.1))
	}
	v.round.clipToFace(room, &s.bufferA.polytope, 0, v.margin)
	return room.Points[:room.Count]
}
