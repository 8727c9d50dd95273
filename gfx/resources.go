//go:build cgo

package gfx

import (
	"image"
	"slices"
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
	UV               mgl32.Vec2 // (0, 0) is a texture's top left
	Color            mgl32.Vec4 // linear RGBA; it multiplies the material's
}

// A Mesh is triangles on the graphics card. It lasts until [Renderer.Forget].
type Mesh struct {
	array   uint32
	indices int32
	bounds  cull.Box
	coarse  *Mesh // what is drawn where its finest detail would not show; it may be nil
}

// The shaders' attribute locations: a Vertex's four fields, then a placement's four vectors.
const firstInstanceAttribute, instanceAttributes = 4, 4

// NewMesh uploads triangles, three indices to each, anticlockwise seen from the front. There must be at
// least one.
func (r *Renderer) NewMesh(vertices []Vertex, indices []uint32) *Mesh {
	m := r.upload(vertices, indices)
	if vertices, left := coarsen(vertices, indices); len(left) > 0 && len(left) < len(indices)*3/4 {
		m.coarse = r.upload(vertices, left)
	}
	return m
}

// fineDetail is the size, in a mesh's own units, of what its coarse copy lacks: bevels, chips and rivets.
const fineDetail = 0.09

// coarsen welds a mesh's detail away. It gives nothing for one so large that this would hold up loading.
func coarsen(vertices []Vertex, indices []uint32) (welded []Vertex, left []uint32) {
	const mostVertices = 20000
	if len(vertices) > mostVertices {
		return nil, nil
	}
	points := make([]mgl32.Vec3, len(vertices))
	for i, v := range vertices {
		points[i] = v.Position
	}
	weld.Points(points, fineDetail)
	welded = slices.Clone(vertices)
	for i, p := range points {
		welded[i].Position = p
	}
	return welded, weld.Triangles(points, indices)
}

func (r *Renderer) upload(vertices []Vertex, indices []uint32) *Mesh {
	low, high := vertices[0].Position, vertices[0].Position
	for _, v := range vertices {
		for i, x := range v.Position {
			low[i], high[i] = min(low[i], x), max(high[i], x)
		}
	}
	m := &Mesh{array: gpu.NewVertexArray(), indices: int32(len(indices)), bounds: cull.Between(low, high)}
	vertexBuffer, indexBuffer := gpu.NewBuffer(), gpu.NewBuffer()
	r.uploads.arrays, r.uploads.buffers = append(r.uploads.arrays, m.array), append(r.uploads.buffers, vertexBuffer, indexBuffer)
	gpu.Fill(gl.ARRAY_BUFFER, vertexBuffer, vertices, gl.STATIC_DRAW)
	gpu.Fill(gl.ELEMENT_ARRAY_BUFFER, indexBuffer, indices, gl.STATIC_DRAW)
	offset := uintptr(0)
	for location, floats := range []int32{3, 3, 2, 4} {
		gl.EnableVertexAttribArray(uint32(location))
		gl.VertexAttribPointerWithOffset(uint32(location), floats, gl.FLOAT, false, int32(unsafe.Sizeof(Vertex{})), offset)
		offset += 4 * uintptr(floats)
	}
	for i := range uint32(instanceAttributes) {
		gl.EnableVertexAttribArray(firstInstanceAttribute + i)
		gl.VertexAttribDivisor(firstInstanceAttribute+i, 1)
	}
	gl.BindVertexArray(0)
	return m
}

// A Texture is an image on the graphics card. It lasts until [Renderer.Forget].
type Texture struct{ name uint32 }

// Wrap says what lies outside a texture's unit square.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampling says how a texture is read.
type Sampling struct {
	WrapU, WrapV Wrap
	Nearest      bool // magnified without smoothing
	Linear       bool // the pixels are data, such as normals, and not sRGB colours
}

// NewTexture uploads an image, which must not be empty.
func (r *Renderer) NewTexture(pixels *image.NRGBA, s Sampling) *Texture {
	format, magnify := int32(gl.SRGB8_ALPHA8), int32(gl.LINEAR)
	if s.Linear {
		format = gl.RGBA8
	}
	if s.Nearest {
		magnify = gl.NEAREST
	}
	wraps := [...]int32{Repeat: gl.REPEAT, Clamp: gl.CLAMP_TO_EDGE, Mirror: gl.MIRRORED_REPEAT}
	t := &Texture{gpu.NewTexture(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR, magnify)}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[s.WrapU])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[s.WrapV])
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(pixels.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	r.uploads.textures = append(r.uploads.textures, t.name)
	return t
}

// uploads is the names of all that the meshes and textures hold on the card.
type uploads struct{ arrays, buffers, textures []uint32 }

// Forget frees every mesh and texture, as when a level is left. None of them may be drawn again.
func (r *Renderer) Forget() {
	gl.DeleteVertexArrays(int32(len(r.uploads.arrays)), unsafe.SliceData(r.uploads.arrays))
	gl.DeleteBuffers(int32(len(r.uploads.buffers)), unsafe.SliceData(r.uploads.buffers))
	gl.DeleteTextures(int32(len(r.uploads.textures)), unsafe.SliceData(r.uploads.textures))
	r.uploads = uploads{}
}
