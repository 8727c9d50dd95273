//go:build cgo

package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
	"tumbledown/gfx/internal/weld"
)

// A Vertex is a corner of a mesh's triangles.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, UV2          mgl32.Vec2 // (0, 0) is a texture's top left
	Color            mgl32.Vec4 // linear RGBA; it multiplies the material's
}

// A gpuVertex is a vertex on the GPU.
type gpuVertex struct {
	Vertex
	// multiplies the material's metalness and roughness, its tint, and the effect of its colour and normal maps
	factors [4]uint8
}

func gpuVertices(vertices []Vertex) []gpuVertex {
	converted := make([]gpuVertex, len(vertices))
	for i, v := range vertices {
		converted[i] = gpuVertex{v, [4]uint8{255, 255, 255, 255}}
	}
	return converted
}

// A Mesh is triangles on the GPU. It lasts until its [Store] is cleared.
type Mesh struct {
	array      uint32
	indices    int32
	bounds     cull.Box
	rig        *rig    // nil if it is rigid
	coarse     *Mesh   // what is drawn where the finest detail would not show; it may be nil
	lostDetail float32 // the size, in its own units, of the detail that a coarse copy has lost
}

// lod returns the mesh itself for 0, and then its coarser and coarser copies.
func (m *Mesh) lod(level int32) *Mesh {
	for range level {
		m = m.coarse
	}
	return m
}

// The shaders' attribute locations: a gpuVertex's five, then an instanceData's five.
const firstInstanceAttribute, instanceAttributes = 5, 5

// NewMesh uploads triangles, three indices to each, anticlockwise seen from the front. There must be at
// least one.
func (s *Store) NewMesh(vertices []Vertex, indices []uint32) *Mesh {
	return s.newMesh(gpuVertices(vertices), indices)
}

// lodSizes are the sizes, in a mesh's own units, of what its coarse copies lack:
// bevels and rivets, then trim, then whole stones.
var lodSizes = [...]float32{0.09, 0.25, 0.7}

const maxLODVertices = 30000 // vertices: to coarsen more would hold up loading

func (s *Store) newMesh(vertices []gpuVertex, indices []uint32) *Mesh {
	mesh := s.upload(vertices, indices)
	if len(vertices) > maxLODVertices {
		return mesh
	}
	last := mesh
	for _, detail := range lodSizes {
		vertices, indices = coarsen(vertices, indices, detail)
		if len(indices) > 0 && len(indices) < int(last.indices)*3/4 {
			last.coarse = s.upload(vertices, indices)
			last = last.coarse
			last.lostDetail = detail
		}
	}
	return mesh
}

// coarsen welds away what is smaller than detail.
func coarsen(vertices []gpuVertex, indices []uint32, detail float32) (welded []gpuVertex, left []uint32) {
	points := make([]mgl32.Vec3, len(vertices))
	for i, v := range vertices {
		points[i] = v.Position
	}
	weld.Points(points, detail)
	left = weld.Triangles(points, indices)
	places := make([]uint32, len(vertices)) // in welded, from 1
	for i, index := range left {
		if places[index] == 0 {
			v := vertices[index]
			v.Position = points[index]
			welded = append(welded, v)
			places[index] = uint32(len(welded))
		}
		left[i] = places[index] - 1
	}
	return welded, left
}

func (s *Store) upload(vertices []gpuVertex, indices []uint32) *Mesh {
	extent := cull.EmptyExtent()
	for _, v := range vertices {
		extent.Include(cull.Box{Centre: v.Position})
	}
	m := &Mesh{array: gpu.NewVertexArray(), indices: int32(len(indices)), bounds: extent.Box()}
	vertexBuffer, indexBuffer := gpu.NewBuffer(), gpu.NewBuffer()
	s.arrays = append(s.arrays, m.array)
	s.buffers = append(s.buffers, vertexBuffer, indexBuffer)
	gpu.Fill(gl.ARRAY_BUFFER, vertexBuffer, vertices, gl.STATIC_DRAW)
	gpu.Fill(gl.ELEMENT_ARRAY_BUFFER, indexBuffer, indices, gl.STATIC_DRAW)
	gpu.Attributes[gpuVertex](0, 3, 3, 4, 4)
	gl.EnableVertexAttribArray(4)
	gl.VertexAttribPointerWithOffset(4, 4, gl.UNSIGNED_BYTE, true,
		int32(unsafe.Sizeof(gpuVertex{})), unsafe.Offsetof(gpuVertex{}.factors))
	for i := range uint32(instanceAttributes) {
		gl.EnableVertexAttribArray(firstInstanceAttribute + i)
		gl.VertexAttribDivisor(firstInstanceAttribute+i, 1)
	}
	gl.BindVertexArray(0)
	return m
}
