package collide

import "tumbledown/sim/geom"

// meshQuery is a convex shape that is being tested against a mesh's triangles, one at a time.
type meshQuery struct {
	walk
	shape  Shape
	round  round // If the shape is one. If not, it is B of the scratch's triangles.
	center geom.Vec3
	travel geom.Vec3 // Screens hold all along it.
	margin float32
	slack  float32
	sink   float32 // Like shallow, but far from any edge.

	roundoff float32 // Of a place near the shape.

	allCreased   bool // No triangle counts as gentle.
	metGentle    bool
	clipped      bool // Some triangle has needed more than collideGentle, so there may be ghosts.
	gathered     bool // The scratch has all the triangles that are nearby.
	nearTriangle      // The current one.
}

// nearTriangle is a triangle as a shape finds it.
type nearTriangle struct {
	index    uint32
	triangle triangle
	front    plane   // Facing the centre.
	height   float32 // The gap between the shape and that plane.
	lowest   int     // Of a solid's vertices, over that plane.
	doubtful bool    // Its edges may play a part.
}

// isGentle reports whether the shape is a solid, and the surface is gentle all around the current triangle.
func (v *meshQuery) isGentle() bool {
	return !v.allCreased && !v.shape.isRound() && v.mesh.isGentle(v.index)
}

// shallow is the overlap, in metres, up to which a body over a triangle surely came from its front.
const shallow = 2 * Slop

// place readies a query that has its shape and travel.
func (s *Scratch) place(v *meshQuery, m *Mesh, pose geom.Pose, margin float32) {
	shape := &v.shape
	v.start(m, shape.Bounds(pose).Pad(margin), v.travel)
	v.center = pose.Apply(shape.centroid())
	v.margin = margin
	v.screens.reach = margin
	v.roundoff = float32((shape.outer + largest(pose.Position)) * (4 * roundoff))
	v.sink = geom.Max(shallow, float32(shape.inner*0.5))
	v.slack = tolerance(shape.inner, shape.outer+largest(pose.Position))
	if shape.isRound() {
		v.round = roundAt(shape, pose)
	} else {
		s.startTriangles(shape, pose)
	}
}

// measureTriangle makes a triangle the current one, and finds its front and the shape's height above that.
func (s *Scratch) measureTriangle(v *meshQuery, index uint32) {
	v.index = index
	v.triangle.load(v.mesh, index)
	v.front = v.triangle.turnTo(v.center)
	if v.shape.isRound() {
		v.height = min(v.front.height(v.round.core.start), v.front.height(v.round.core.end())) - v.round.radius
	} else {
		v.lowest, v.height = s.triangles.lowestVertex(&v.front)
	}
}

// collideMesh appends the manifolds. It gives up, and returns false, if
// the travel may take the shape further than a depth into the mesh.
func (s *Scratch) collideMesh(
	m *Mesh, shape *Shape, pose geom.Pose, travel geom.Vec3, margin, depth float32, out []Manifold,
) ([]Manifold, bool) {
	v := &meshQuery{shape: *shape, travel: travel}
	s.place(v, m, pose, margin)
	found, whole := s.collideTriangles(v, depth, out)
	// A long, thin solid may have its centre behind the plane of a triangle that its end is over.
	if v.metGentle && anyOpposed(found[len(out):]) {
		*v = meshQuery{shape: *shape, travel: travel, allCreased: true}
		s.place(v, m, pose, margin)
		return s.collideTriangles(v, depth, out)
	}
	return found, whole
}

// anyOpposed reports whether two manifolds push a shape from opposite sides.
func anyOpposed(manifolds []Manifold) bool {
	for i := range manifolds {
		for j := range i {
			if manifolds[i].Normal.Dot(manifolds[j].Normal) < -0.5 {
				return true
			}
		}
	}
	return false
}

func (s *Scratch) collideTriangles(v *meshQuery, depth float32, out []Manifold) ([]Manifold, bool) {
	travel := v.travel
	s.patches.reset()
	s.nearby = s.nearby[:0]
	for index := range v.triangles {
		s.measureTriangle(v, index)
		normal, gap := s.plainGap(v)
		kept := gap + min(normal.Dot(travel), 0) // All along the travel.
		if gap > v.margin {
			v.screenOff(normal, kept)
		} else {
			v.doubtful = !s.collideFace(v, gap)
			s.nearby = append(s.nearby, v.nearTriangle)
		}
		if kept < -depth && travel != (geom.Vec3{}) {
			if _, kept = s.sweptGap(v, travel, -depth); kept < -depth {
				return out, false
			}
		}
	}
	if len(s.nearby) == 0 {
		return out, true
	}
	return s.settleEdges(v, out), true
}

// settleEdges adds the contacts with the doubtful triangles, and appends the manifolds.
func (s *Scratch) settleEdges(v *meshQuery, out []Manifold) []Manifold {
	if !v.clipped {
		s.patches.dropHidden(v.mesh, v.center)
		return s.patches.cluster(v.slack, out)
	}
	v.gathered = true
	// The plain contacts come first, since they settle most of the doubtful ones.
	s.patches.dropGhosts(v.mesh, v.center)
	plain := len(s.patches.list)
	for i := range s.nearby {
		if t := &s.nearby[i]; t.doubtful && !v.screens.hide(t.triangle[0], t.triangle[1], t.triangle[2]) {
			v.nearTriangle = *t
			s.collideTriangle(v)
		}
	}
	if len(s.patches.list) > plain {
		s.patches.dropGhosts(v.mesh, v.center)
	}
	return s.patches.cluster(v.slack, out)
}

// plainGap returns a gap between the shape and the current triangle that is quick
// to find, and its direction: along the normal of a face, or a ball's whole distance.
func (s *Scratch) plainGap(v *meshQuery) (normal geom.Vec3, gap float32) {
	normal, gap = v.front.normal, v.height
	switch {
	case gap > v.margin:
	case !v.shape.isRound():
		if x := s.triangles.searchFacesOfB(&v.triangle, geom.Vec3{}); x.separation > gap {
			normal, gap = s.triangles.normal(x), x.separation
		}
	case v.round.isBall():
		g := v.round.gapFrom(&v.triangle)
		normal, gap = g.normal, g.distance-v.round.radius
	}
	return normal, gap
}

// collideFace adds the contact with the current triangle, which the shape is at least a gap from, if it is plain
// that its edges play no part: the shape's lowest point is over it, or all around it is smooth.
func (s *Scratch) collideFace(v *meshQuery, gap float32) bool {
	gentle := v.isGentle()
	v.metGentle = v.metGentle || gentle
	if gentle && s.collideGentle(v) {
		return true
	}
	v.clipped = true
	if v.height <= -v.sink || !gentle && (v.height+v.slack <= -shallow || gap > geom.Max(v.height+v.slack, 0)) {
		return false
	}
	var room Manifold
	s.bufferA.triangle(&v.triangle, v.front.normal)
	over := s.overFace(v, &room)
	depth := deepest(over)
	switch {
	case gentle:
	case depth <= -shallow || depth > v.height+v.slack:
		return false
	case v.nearEdge(over, depth):
		if s.hooked(v, depth) {
			return false
		}
		over = s.overFace(v, &room) // The clipper has been used since.
	}
	s.addFace(v, over)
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
	kind, _ := s.classifyContact(v, &alone)
	return kind == exposed
}

// faceOn is the cosine within which a normal is a triangle's own but for roundoff.
const faceOn = 1 - 1e-6

func (s *Scratch) addFace(v *meshQuery, points []Point) {
	place := onFace
	if deepest(points) > v.height+v.slack {
		place = acrossFace
	}
	s.patches.add(v.index, v.front.normal, points, place)
}

// overFace returns the contacts of the part of the shape that is over the current triangle, along
// its normal. They last until the scratch or the manifold is next used.
func (s *Scratch) overFace(v *meshQuery, room *Manifold) []Point {
	if !v.shape.isRound() {
		p := &s.triangles
		incident := p.b.facingAt(v.lowest, p.toA.unrotate(v.front.normal).Neg())
		return p.clipFace(&s.clipper, axis{kind: faceOfA}, incident, v.margin, float32(v.slack*0.1))
	}
	v.round.clipToFace(room, &s.bufferA.polytope, 0, v.margin)
	return room.Points[:room.Count]
}
