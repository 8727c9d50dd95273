package collide

import (
	"errors"
	"fmt"

	"tumbledown/sim/geom"
)

const (
	// maxHullVertices is the most vertices that a hull keeps.
	maxHullVertices = 64
	// A closed surface of triangles has so many of them, and of edges.
	maxHullFaces = 2*maxHullVertices - 4
	maxHullEdges = 3*maxHullVertices - 6
	// maxCoordinate is the furthest, in metres on each axis, that a hull or mesh may reach from its origin.
	maxCoordinate = 100_000
)

// Hull is an immutable convex polyhedron.
type Hull struct {
	polytope
	packed    packedSolid
	mass      MassData
	outer     float32 // From its origin,
	radius    float32 // and from its centroid.
	turnRadii geom.Vec3
	hash      uint64
}

// NewHull returns the convex hull of points. It leaves out those that stand out by less than a
// thousandth of its size (a millimetre at most), and merges faces that are as flat as that.
// If more than maxHullVertices remain, it keeps those that stand out most.
func NewHull(points []geom.Vec3) (*Hull, error) {
	if err := checkPoints(points); err != nil {
		return nil, err
	}
	if len(points) < 4 {
		return nil, fmt.Errorf("a hull needs at least 4 points, and this has %d", len(points))
	}
	q, err := newQuickhull(points)
	if err != nil {
		return nil, err
	}
	h := &Hull{polytope: q.polytope(), hash: hashGeometry(Convex, points, nil)}
	h.packed = h.pack()
	h.mass = h.measure()
	h.center = h.mass.Center
	h.inner = huge
	for i := range h.planes {
		h.inner = geom.Min(h.inner, -h.planes[i].height(h.center))
	}
	for _, vertex := range h.vertices {
		h.outer = geom.Max(h.outer, vertex.Length())
		h.radius = geom.Max(h.radius, vertex.Distance(h.center))
	}
	if !(h.mass.Volume > 0 && h.inner > 0) {
		return nil, errFlat
	}
	h.turnRadii = geom.V(h.turnRadius(along(0, 1)), h.turnRadius(along(1, 1)), h.turnRadius(along(2, 1)))
	return h, nil
}

// turnRadius returns how far the surface comes forward for each radian about an axis through the
// centre. That is the most that any vertex moves along one of the directions out of its edges.
func (p *polytope) turnRadius(axis geom.Vec3) float32 {
	var most float32
	for _, e := range p.edges {
		left, right, span := p.planes[e.left].normal, p.planes[e.right].normal, p.segment(e).span.Unit()
		for _, vertex := range [...]uint8{e.tail, e.head} {
			way := axis.Cross(p.vertices[vertex].Sub(p.center)).Reject(span)
			most = max(most, geom.Abs(way.Dot(left)), geom.Abs(way.Dot(right)))
			if left.Cross(way).Dot(way.Cross(right)) > 0 { // It is between them.
				most = geom.Max(most, way.Length())
			}
		}
	}
	return most
}

// Hash returns a digest of the points that the hull was made from.
func (h *Hull) Hash() uint64 { return h.hash }

// Triangles returns the hull's surface, with three indices to a triangle. Do not change the vertices.
func (h *Hull) Triangles() (vertices []geom.Vec3, indices []uint32) {
	for _, f := range h.faces {
		for i := 2; i < len(f.loop); i++ {
			indices = append(indices, uint32(f.loop[0]), uint32(f.loop[i-1]), uint32(f.loop[i]))
		}
	}
	return h.vertices, indices
}

var (
	errPoint = errors.New("the hull has no volume: its points are all in one place")
	errLine  = errors.New("the hull has no volume: its points are all on one line")
	errFlat  = errors.New("the hull is flat: its points are all in one plane")
)

func checkPoints(points []geom.Vec3) error {
	for i, point := range points {
		if !point.Finite() {
			return fmt.Errorf("vertex %d is not a finite number: %v", i, point)
		}
		if largest(point) > maxCoordinate {
			return fmt.Errorf("vertex %d is more than %d m from the origin: %v", i, maxCoordinate, point)
		}
	}
	return nil
}

func boundsOf(points []geom.Vec3) geom.Box {
	box := emptyBox()
	for _, point := range points {
		box = box.Include(point)
	}
	return box
}
