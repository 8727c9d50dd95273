//go:build cgo

package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A Store makes meshes and textures on the GPU, and frees them together.
// The zero value is ready once there is a [Renderer].
type Store struct {
	arrays, buffers, textures []uint32
	open                      *page // the one that small meshes go into
	materials                 map[Material]*Material
}

// Clear frees all that the store has made, none of which may be drawn again. It can then make more.
func (s *Store) Clear() {
	gl.DeleteVertexArrays(int32(len(s.arrays)), unsafe.SliceData(s.arrays))
	gl.DeleteBuffers(int32(len(s.buffers)), unsafe.SliceData(s.buffers))
	gl.DeleteTextures(int32(len(s.textures)), unsafe.SliceData(s.textures))
	*s = Store{}
}

// A page is buffers that many meshes share, so that one call can draw them all.
type page struct {
	array, vertexBuffer, indexBuffer uint32
	vertices, indices                int // how many are in use
}

// The size of a shared page, which comes to 5 MB.
const pageVertices, pageIndices = 96 << 10, 256 << 10

// The shaders' attribute locations: a gpuVertex's five, then an instanceData's five.
const firstInstanceAttribute, instanceAttributes = 5, 5

func (s *Store) newPage(vertices, indices int) *page {
	p := &page{array: gpu.NewVertexArray(), vertexBuffer: gpu.NewBuffer(), indexBuffer: gpu.NewBuffer()}
	s.arrays = append(s.arrays, p.array)
	s.buffers = append(s.buffers, p.vertexBuffer, p.indexBuffer)
	gpu.Reserve[gpuVertex](gl.ARRAY_BUFFER, p.vertexBuffer, vertices)
	gpu.Reserve[uint32](gl.ELEMENT_ARRAY_BUFFER, p.indexBuffer, indices)
	var v gpuVertex
	for location, a := range [firstInstanceAttribute]struct {
		count  int32
		kind   uint32
		offset uintptr
	}{
		{3, gl.FLOAT, unsafe.Offsetof(v.position)},
		{4, gl.INT_2_10_10_10_REV, unsafe.Offsetof(v.normal)},
		{4, gl.FLOAT, unsafe.Offsetof(v.uv)},
		{4, gl.UNSIGNED_SHORT, unsafe.Offsetof(v.color)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(v.factors)},
	} {
		gl.EnableVertexAttribArray(uint32(location))
		gl.VertexAttribPointerWithOffset(uint32(location), a.count, a.kind, true, int32(unsafe.Sizeof(v)), a.offset)
	}
	for i := range uint32(instanceAttributes) {
		gl.EnableVertexAttribArray(firstInstanceAttribute + i)
		gl.VertexAttribDivisor(firstInstanceAttribute+i, 1)
	}
	gl.BindVertexArray(0)
	return p
}

// upload puts a mesh on the open page, or a large one on a page of its own.
func (s *Store) upload(vertices []gpuVertex, indices []uint32) *Mesh {
	if len(vertices) > pageVertices/4 || len(indices) > pageIndices/4 {
		return s.newPage(len(vertices), len(indices)).add(vertices, indices)
	}
	if s.open == nil || s.open.vertices+len(vertices) > pageVertices || s.open.indices+len(indices) > pageIndices {
		s.open = s.newPage(pageVertices, pageIndices)
		s.open.indices = 1024 // OpenGL takes an offset as a pointer, and Go lets none be under 4096 but nil.
	}
	return s.open.add(vertices, indices)
}

func (p *page) add(vertices []gpuVertex, indices []uint32) *Mesh {
	extent := cull.EmptyExtent()
	for i := range vertices {
		extent.Include(cull.Box{Centre: vertices[i].position})
	}
	m := &Mesh{
		array: p.array, firstVertex: int32(p.vertices), firstIndex: int32(p.indices), indices: int32(len(indices)),
		bounds: extent.Box(), spacing: extent.High.Sub(extent.Low).Len(),
	}
	gpu.Write(p.vertexBuffer, p.vertices, vertices)
	gpu.Write(p.indexBuffer, p.indices, indices)
	p.vertices += len(vertices)
	p.indices += len(indices)
	return m
}

// shared returns the store's one copy of a material. Only pieces with the same one can share a draw call.
func (s *Store) shared(m Material) *Material {
	if s.materials == nil {
		s.materials = map[Material]*Material{}
	}
	known := s.materials[m]
	if known == nil {
		known = &m
		s.materials[m] = known
	}
	return known
}
