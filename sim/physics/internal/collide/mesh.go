package collide

import (
	"errors"
	"fmt"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// maxTriangles is the most triangles that a mesh may be made from.
const maxTriangles = 5_000_000

// flatCosine is the cosine of 5°. Triangles that meet within that are one smooth surface.
const flatCosine = 0.99619

// gentleCosine is the cosine of 30°. A surface is gentle where it has no crease: no rim, branch or sharper turn.
const gentleCosine = 0.866

// Mesh is an immutable surface of triangles, solid from both sides.
type Mesh struct {
	nodes  []node // The first is the root.
	leaves []leaf
	bounds geom.Box
	outer  float32
	hash   uint64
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
	var s surface
	s.weld(vertices, indices)
	if len(s.triangles) == 0 {
		return nil, errors.New("the mesh has no triangle with any area")
	}
	s.findCreases()
	m := &Mesh{bounds: boundsOf(s.vertices), hash: hashGeometry(Triangles, vertices, indices)}
	for _, vertex := range s.vertices {
		m.outer = geom.Max(m.outer, vertex.Length())
	}
	m.buildTree(&s)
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

// triangle returns one by its index, which is eight times its leaf, plus its lane.
func (m *Mesh) triangle(index uint32) (t triangle) {
	t.load(m, index)
	return t
}

// load is [Mesh.triangle] without the copy, which stalls on the stores just before it.
func (t *triangle) load(m *Mesh, index uint32) {
	corners, lane := &m.leaves[index/lanes.Width].corners, int(index%lanes.Width)
	t[0], t[1], t[2] = corners[0].at(lane), corners[1].at(lane), corners[2].at(lane)
}

// isGentle reports whether the surface is gentle all around a triangle.
func (m *Mesh) isGentle(index uint32) bool {
	return m.leaves[index/lanes.Width].gentle>>(index%lanes.Width)&1 != 0
}
