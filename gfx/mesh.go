//go:build cgo

package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// A Vertex is a corner of a mesh's triangles.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, UV2          mgl32.Vec2 // (0, 0) is a texture's top left
	Color            mgl32.Vec4 // linear RGBA, up to 2; it multiplies the material's
}

// A gpuVertex is a vertex on the GPU.
type gpuVertex struct {
	position mgl32.Vec3
	uv       [2]mgl32.Vec2
	color    [4]uint16 // halved
	normal   uint32    // ten bits to an axis
	// multiplies the material's metalness and roughness, its tint, and the effect of its colour and normal maps
	factors [4]uint8
}

func (v *Vertex) packed(factors [4]uint8) gpuVertex {
	p := gpuVertex{position: v.Position, uv: [2]mgl32.Vec2{v.UV, v.UV2}, factors: factors}
	for i, c := range v.Color {
		p.color[i] = uint16(mgl32.Clamp(c/2, 0, 1)*math.MaxUint16 + 0.5)
	}
	scale := 511 / max(v.Normal.Len(), 1e-9)
	for i, n := range v.Normal {
		p.normal |= uint32(int32(math.Round(float64(n*scale)))) & 1023 << (10 * i)
	}
	return p
}

func gpuVertices(vertices []Vertex) []gpuVertex {
	converted := make([]gpuVertex, len(vertices))
	for i := range vertices {
		converted[i] = vertices[i].packed([4]uint8{255, 255, 255, 255})
	}
	return converted
}

// A Mesh is triangles on the GPU. It lasts until its [Store] is cleared.
type Mesh struct {
	array                   uint32 // of its page
	firstVertex, firstIndex int32  // there
	indices                 int32

	bounds     cull.Box
	spacing    float32 // how far apart its vertices are, in its own units; at most, for a rigged or a large one
	rig        *rig    // nil if it is rigid
	coarse     *Mesh   // what is drawn where the finest detail would not show; it may be nil
	lostDetail float32 // the size, in its own units, of the detail that a coarse copy has lost
}

// NewMesh uploads triangles, three indices to each, anticlockwise seen from the front. There must be at
// least one.
func (s *Store) NewMesh(vertices []Vertex, indices []uint32) *Mesh {
	return s.newMesh(gpuVertices(vertices), indices)
}
