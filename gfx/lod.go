//go:build cgo

package gfx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/simplify"
)

// lodSizes are the sizes, in a mesh's own units, of what its coarse copies lack: first the faces that are buried in
// it, then rivets and bevels, then trim, then whole stones.
var lodSizes = [...]float32{0.02, 0.045, 0.09, 0.18, 0.35, 0.7, 1.4, 2.8}

const maxLODVertices = 30000 // vertices: to coarsen more would hold up loading

// newMesh uploads a mesh with its levels of detail.
func (s *Store) newMesh(vertices []gpuVertex, indices []uint32) *Mesh {
	if len(vertices) > maxLODVertices || len(indices) < 3 {
		return s.upload(vertices, indices)
	}
	positions := make([]mgl32.Vec3, len(vertices))
	for i := range vertices {
		positions[i] = vertices[i].position
	}
	shape := simplify.New(positions, indices)
	buried := shape.TakeBuried(lodSizes[0])
	// What is buried comes last, where it fails the depth test, and where the first coarse copy can stop short of it.
	mesh := s.upload(placed(vertices, shape, slices.Concat(shape.Triangles, buried)))
	mesh.spacing = shape.Spacing()
	last := mesh
	for level, detail := range lodSizes {
		if level > 0 {
			shape.Weld(detail)
		}
		count := int32(3 * len(shape.Triangles))
		if count == 0 || count > last.indices*4/5 {
			continue
		}
		if level > 0 {
			last.coarse = s.upload(placed(vertices, shape, shape.Triangles))
		} else {
			last.coarse = new(*mesh)
			last.coarse.indices = count
		}
		last = last.coarse
		last.lostDetail = detail
	}
	return mesh
}

// placed returns the vertices that some triangles use, where a shape has them, and the triangles' indices among those.
func placed(vertices []gpuVertex, shape *simplify.Mesh, triangles [][3]uint32) (used []gpuVertex, indices []uint32) {
	used = make([]gpuVertex, 0, min(len(vertices), 3*len(triangles)))
	indices = make([]uint32, 0, 3*len(triangles))
	places := make([]uint32, len(vertices)) // in used, from 1
	for _, t := range triangles {
		for _, index := range t {
			if places[index] == 0 {
				used = append(used, vertices[index])
				used[len(used)-1].position = shape.Position(index)
				places[index] = uint32(len(used))
			}
			indices = append(indices, places[index]-1)
		}
	}
	return used, indices
}

// lod returns the mesh itself for 0, and then its coarser and coarser copies.
func (m *Mesh) lod(level int32) *Mesh {
	for range level {
		m = m.coarse
	}
	return m
}
