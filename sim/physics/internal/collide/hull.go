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
	packed packedSolid
	mass   MassData
	outer  float32 // From its origin,
	radius float32 // and from its centroid.
	hash   uint64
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
	return h, nil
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
