package collide

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"tumbledown/sim/geom"
)

// maxTriangles is the most triangles that a mesh may be made from.
const maxTriangles = 5_000_000

// flatCosine is the cosine of 5°. Triangles that meet within that are one smooth surface.
const flatCosine = 0.99619

// Mesh is an immutable surface of triangles, solid from both sides.
type Mesh struct {
	vertices  []geom.Vec3
	triangles [][3]uint32 // In the order of the tree's leaves.
	creased   []bool      // For each vertex, whether a rim or a fold ends there.
	nodes     []node
	outer     float32
	hash      uint64
}

// NewMesh returns the mesh in which each three indices are a triangle, wound either way.
// It joins vertices that are in the same place, and drops triangles that have no area.
func NewMesh(vertices []geom.Vec3, indices []uint32) (*Mesh, error) {
	if err := checkIndices(indices, len(vertices)); err != nil {
		return nil, err
	}
	if err := checkPoints(vertices); err != nil {
		return nil, err
	}
	m := &Mesh{hash: hashGeometry(Triangles, vertices, indices)}
	m.weld(vertices, indices)
	if len(m.triangles) == 0 {
		return nil, errors.New("the mesh has no triangle with any area")
	}
	for _, vertex := range m.vertices {
		m.outer = geom.Max(m.outer, vertex.Length())
	}
	m.buildTree()
	m.orderVertices()
	m.findCreases()
	return m, nil
}

// Hash returns a digest of the vertices and indices that the mesh was made from.
func (m *Mesh) Hash() uint64 { return m.hash }

func checkIndices(indices []uint32, vertices int) error {
	if len(indices)%3 != 0 {
		return fmt.Errorf("the mesh has %d indices, which is not three for each triangle", len(indices))
	}
	if len(indices)/3 > maxTriangles {
		return fmt.Errorf("the mesh has %d triangles, and the limit is %d", len(indices)/3, maxTriangles)
	}
	for i, index := range indices {
		if uint64(index) >= uint64(vertices) {
			return fmt.Errorf("triangle %d uses vertex %d, but the mesh has only %d", i/3, index, vertices)
		}
	}
	return nil
}

func (m *Mesh) bounds() geom.Box { return m.nodes[0].box }

func (m *Mesh) triangle(index uint32) (t triangle) {
	t.load(m, index)
	return t
}

// load is [Mesh.triangle] without the copy, which stalls on the stores just before it.
func (t *triangle) load(m *Mesh, index uint32) {
	corners := &m.triangles[index]
	t[0], t[1], t[2] = m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]
}

// isInner reports whether the surface goes on smoothly all around a triangle.
func (m *Mesh) isInner(index uint32) bool {
	t := &m.triangles[index]
	return !m.creased[t[0]] && !m.creased[t[1]] && !m.creased[t[2]]
}

// weld keeps one vertex for each place, since a flat-shaded model has one for each face there.
func (m *Mesh) weld(vertices []geom.Vec3, indices []uint32) {
	bits := func(x float32) uint32 {
		if x == 0 { // −0 too.
			return 0
		}
		return math.Float32bits(x)
	}
	numbers := make(map[[3]uint32]uint32, min(len(vertices), len(indices)/6))
	welded := make([]uint32, len(vertices)) // From 1, once the vertex has been met.
	m.triangles = make([][3]uint32, 0, len(indices)/3)
	for corners := range slices.Chunk(indices, 3) {
		t := triangle{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}
		if t.isDegenerate() {
			continue
		}
		for i, corner := range corners {
			if welded[corner] != 0 {
				continue
			}
			place := [3]uint32{bits(t[i].X), bits(t[i].Y), bits(t[i].Z)}
			welded[corner] = numbers[place]
			if welded[corner] == 0 {
				m.vertices = append(m.vertices, t[i])
				welded[corner] = uint32(len(m.vertices))
				numbers[place] = uint32(len(m.vertices))
			}
		}
		m.triangles = append(m.triangles, [3]uint32{
			welded[corners[0]] - 1, welded[corners[1]] - 1, welded[corners[2]] - 1,
		})
	}
}

// findCreases marks the ends of every edge that does not have exactly two triangles, lying flat.
func (m *Mesh) findCreases() {
	// Each use of an edge is filed under its lower vertex, as its higher one and then its triangle's third.
	ends := make([]int32, len(m.vertices)+1)
	for _, t := range m.triangles {
		for i := range t {
			ends[min(t[i], t[(i+1)%3])+1]++
		}
	}
	for i := range m.vertices {
		ends[i+1] += ends[i]
	}
	uses := make([]uint64, 3*len(m.triangles))
	for _, t := range m.triangles {
		for i := range t {
			low, high := min(t[i], t[(i+1)%3]), max(t[i], t[(i+1)%3])
			uses[ends[low]] = uint64(high)<<32 | uint64(t[(i+2)%3])
			ends[low]++
		}
	}
	m.creased = make([]bool, len(m.vertices))
	start := int32(0)
	for low := range m.vertices {
		m.markCreases(low, uses[start:ends[low]])
		start = ends[low]
	}
}

func (m *Mesh) markCreases(low int, uses []uint64) {
	slices.Sort(uses)
	for len(uses) > 0 {
		high, count := uses[0]>>32, 1
		for count < len(uses) && uses[count]>>32 == high {
			count++
		}
		flat := false
		if count == 2 {
			left := triangle{m.vertices[low], m.vertices[high], m.vertices[uint32(uses[0])]}
			right := triangle{m.vertices[high], m.vertices[low], m.vertices[uint32(uses[1])]}
			flat = left.area().Unit().Dot(right.area().Unit()) >= flatCosine
		}
		if !flat {
			m.creased[low] = true
			m.creased[high] = true
		}
		uses = uses[count:]
	}
}
