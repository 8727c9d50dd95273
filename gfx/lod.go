//go:build cgo

package gfx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/simplify"
)

// lodSizes are the sizes, in a mesh's own units, of what its coarse copies lack: first the faces that are wholly
// buried in it, then those that nearly are, then rivets and bevels, then trim, then whole stones.
var lodSizes = [...]float32{0.002, 0.02, 0.045, 0.09, 0.18, 0.35, 0.7, 1.4, 2.8}

const maxLODVertices = 30000 // to coarsen more would hold up loading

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
	deep := shape.TakeBuried(lodSizes[0])
	shallow := shape.TakeBuried(lodSizes[1])
	all := lodBuffers{
		source: vertices, places: make([]uint32, len(vertices)),
		vertices: make([]gpuVertex, 0, 2*len(vertices)), indices: make([]uint32, 0, 3*len(indices)),
	}
	// What is buried comes last, where it fails the depth test, and where the first coarse copies can stop short of it.
	levels := []Mesh{all.add(shape, slices.Concat(shape.Triangles, shallow, deep))}
	spacing := shape.Spacing()
	for i, detail := range lodSizes {
		welded := i > 1
		if welded {
			shape.Weld(detail)
		}
		level := Mesh{indices: int32(3 * len(shape.Triangles))}
		if i == 0 {
			level.indices += int32(3 * len(shallow))
		}
		worthwhile := levels[len(levels)-1].indices * 9 / 10
		if welded { // It takes memory too.
			worthwhile = levels[len(levels)-1].indices * 4 / 5
		}
		if level.indices == 0 || level.indices > worthwhile {
			continue
		}
		if welded {
			level = all.add(shape, shape.Triangles)
		}
		level.lostDetail = detail
		levels = append(levels, level)
	}
	whole := s.upload(all.vertices, all.indices)
	for i := range levels {
		level := &levels[i]
		level.array = whole.array
		level.firstVertex = whole.firstVertex
		level.firstIndex += whole.firstIndex
		level.bounds = whole.bounds
		level.spacing = spacing
		if i > 0 {
			levels[i-1].coarse = level
		}
	}
	return &levels[0]
}

// lodBuffers hold all the levels of a mesh, which share each vertex until a weld moves it.
type lodBuffers struct {
	source   []gpuVertex
	places   []uint32 // of the latest copy of each of those, from 1
	vertices []gpuVertex
	indices  []uint32
}

// add appends some triangles as a shape now has them, and returns which of the indices are theirs.
func (b *lodBuffers) add(shape *simplify.Mesh, triangles [][3]uint32) Mesh {
	level := Mesh{firstIndex: int32(len(b.indices)), indices: int32(3 * len(triangles))}
	for _, t := range triangles {
		for _, index := range t {
			place, position := &b.places[index], shape.Position(index)
			if *place == 0 || b.vertices[*place-1].position != position {
				b.vertices = append(b.vertices, b.source[index])
				b.vertices[len(b.vertices)-1].position = position
				*place = uint32(len(b.vertices))
			}
			b.indices = append(b.indices, *place-1)
		}
	}
	return level
}

// lod returns the mesh itself for 0, and then its coarser and coarser copies.
func (m *Mesh) lod(level int32) *Mesh {
	for range level {
		m = m.coarse
	}
	return m
}
