package collide

import "tumbledown/sim/geom"

// polytope is the form in which hulls, boxes and single triangles meet the general routines.
type polytope struct {
	vertices []geom.Vec3 // At most maxHullVertices.
	planes   []plane     // One for each face, then any that only edges refer to.
	faces    []face
	edges    []edge
	center   geom.Vec3 // Of a ball that fits inside,
	inner    float32   // and its radius.
}

// face is a convex polygon.
type face struct {
	loop    []uint8 // Its vertices, anticlockwise from outside.
	members uint64  // The same, as a set.
}

// edge is a pair of half-edges: tail to head on the left face, and back on the right one.
// The outward directions along it sweep the arc between those two planes' normals.
type edge struct{ tail, head, left, right uint8 }

func newFace(loop ...uint8) face {
	f := face{loop: loop}
	for _, vertex := range loop {
		f.members |= 1 << vertex
	}
	return f
}

// linkEdges pairs up the half-edges of a closed surface.
func linkEdges(faces []face) []edge {
	var owner [maxHullVertices][maxHullVertices]uint8
	var edges []edge
	for index, f := range faces {
		tail := f.loop[len(f.loop)-1]
		for _, head := range f.loop {
			owner[tail][head] = uint8(index)
			if tail < head {
				edges = append(edges, edge{tail: tail, head: head, left: uint8(index)})
			}
			tail = head
		}
	}
	for i, e := range edges {
		edges[i].right = owner[e.head][e.tail]
	}
	return edges
}

// support returns the point that is furthest along direction, and how far that is.
func support(points []geom.Vec3, direction geom.Vec3) (index int, reach float32) {
	back, least := direction.Neg(), float32(huge)
	for i, point := range points { // Written so, it has no branch to mispredict.
		d := point.Dot(back)
		if d < least {
			index = i
		}
		least = min(least, d)
	}
	return index, -least
}

// facing returns the face that looks most along direction, of those that reach furthest that way.
func (p *polytope) facing(direction geom.Vec3) int {
	vertex, _ := support(p.vertices, direction)
	return p.facingAt(vertex, direction)
}

// facingAt is facing for a vertex that is known to reach furthest.
func (p *polytope) facingAt(vertex int, direction geom.Vec3) int {
	best, most := 0, float32(-huge)
	for i := range p.faces {
		if p.faces[i].members>>uint(vertex)&1 == 0 {
			continue
		}
		if d := p.planes[i].normal.Dot(direction); d > most {
			best, most = i, d
		}
	}
	return best
}

// maySeparate reports whether any direction out of an edge could have a ball more than least beyond that edge.
func (p *polytope) maySeparate(e edge, center geom.Vec3, radius, least float32) bool {
	left, right := p.planes[e.left].normal, p.planes[e.right].normal
	way := center.Sub(p.vertices[e.tail])
	reach, needed := geom.Max(left.Dot(way), right.Dot(way)), least+radius
	// Between the two normals, a positive reach grows by at most the secant of half their angle.
	return reach >= needed || reach > 0 && float32(2*reach*reach) >= float32(needed*needed*(1+left.Dot(right)))
}

func (p *polytope) segment(e edge) segment {
	return segment{p.vertices[e.tail], p.vertices[e.head].Sub(p.vertices[e.tail])}
}

// Bits 0, 1 and 2 of a box's vertex are set on its +X, +Y and +Z side. Its faces go +X, −X, +Y, −Y, +Z, −Z.
var (
	boxFaces = []face{
		newFace(1, 3, 7, 5), newFace(0, 4, 6, 2),
		newFace(2, 6, 7, 3), newFace(0, 1, 5, 4),
		newFace(4, 5, 7, 6), newFace(0, 2, 3, 1),
	}
	boxEdges = linkEdges(boxFaces)
)

// A triangle has only its front for a face. Planes 1 to 4 are its back and its three sides, which
// split the half circle of directions about each edge into two arcs short enough to be unambiguous.
var (
	triangleFaces = []face{newFace(0, 1, 2)}
	triangleEdges = []edge{{0, 1, 0, 2}, {1, 2, 0, 3}, {2, 0, 0, 4}, {0, 1, 2, 1}, {1, 2, 3, 1}, {2, 0, 4, 1}}
)

// polytopeBuffer is room to spell out a shape that has no polytope of its own.
type polytopeBuffer struct {
	polytope
	vertexRoom [8]geom.Vec3
	planeRoom  [6]plane
}

// solid returns a box or hull as a polytope.
func (s *polytopeBuffer) solid(shape *Shape) *polytope {
	if shape.hull != nil {
		return &shape.hull.polytope
	}
	return s.box(shape.half)
}

func (s *polytopeBuffer) box(half geom.Vec3) *polytope {
	x, y, z := half.X, half.Y, half.Z
	v, p := &s.vertexRoom, &s.planeRoom
	v[0] = geom.V(-x, -y, -z)
	v[1] = geom.V(x, -y, -z)
	v[2] = geom.V(-x, y, -z)
	v[3] = geom.V(x, y, -z)
	v[4] = geom.V(-x, -y, z)
	v[5] = geom.V(x, -y, z)
	v[6] = geom.V(-x, y, z)
	v[7] = geom.V(x, y, z)
	p[0] = plane{geom.V(1, 0, 0), x}
	p[1] = plane{geom.V(-1, 0, 0), x}
	p[2] = plane{geom.V(0, 1, 0), y}
	p[3] = plane{geom.V(0, -1, 0), y}
	p[4] = plane{geom.V(0, 0, 1), z}
	p[5] = plane{geom.V(0, 0, -1), z}
	s.vertices = v[:]
	s.planes = p[:]
	s.faces = boxFaces
	s.edges = boxEdges
	s.center = geom.Vec3{}
	s.inner = geom.Min(x, geom.Min(y, z))
	return &s.polytope
}

// core returns the points whose hull, grown by its radius, is a convex shape.
func (s *polytopeBuffer) core(shape *Shape) []geom.Vec3 {
	if !shape.isRound() {
		return s.solid(shape).vertices
	}
	s.vertexRoom[0] = shape.half.Neg()
	s.vertexRoom[1] = shape.half
	return s.vertexRoom[:2]
}

// triangle makes t the buffer's polytope. The normal is t's own.
func (s *polytopeBuffer) triangle(t *triangle, normal geom.Vec3) {
	copy(s.vertexRoom[:], t[:])
	s.planeRoom[0] = plane{normal, normal.Dot(t[0])}
	s.vertices = s.vertexRoom[:3]
	s.planes = s.planeRoom[:5]
	s.faces = triangleFaces
	s.edges = triangleEdges
}

// addRim gives the buffer's triangle the planes that its edges refer to.
func (s *polytopeBuffer) addRim() {
	front := s.planeRoom[0]
	s.planeRoom[1] = plane{front.normal.Neg(), -front.offset}
	for i, tail := range s.vertices {
		side := s.vertices[(i+1)%3].Sub(tail).Cross(front.normal).Unit()
		s.planeRoom[2+i] = plane{side, side.Dot(tail)}
	}
}

var apronFaces = []face{newFace(0, 1, 2, 3)}

// apron makes the buffer's polytope a lone face: the rectangle that carries a triangle's plane on beyond one edge.
func (s *polytopeBuffer) apron(tail, head geom.Vec3, front plane, depth float32) {
	out := head.Sub(tail).Cross(front.normal).Unit().Scale(depth)
	copy(s.vertexRoom[:], []geom.Vec3{head, tail, tail.Add(out), head.Add(out)})
	s.planeRoom[0] = front
	s.vertices = s.vertexRoom[:4]
	s.planes = s.planeRoom[:1]
	s.faces = apronFaces
	s.edges = nil
}
