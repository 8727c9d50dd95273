//go:build cgo

package gfx

import (
	"github.com/go-gl/mathgl/mgl32"
)

// A Surface is triangles of one material, as [Store.NewMesh] takes them.
type Surface struct {
	Vertices []Vertex
	Indices  []uint32
	Material *Material
}

// A Piece is a mesh with its material.
type Piece struct {
	Mesh     *Mesh
	Material *Material
}

// NewPieces uploads surfaces that move as one, in as few pieces as look the same. Where two materials differ
// only in their factors, or in that one has no maps, the difference goes into the vertices,
// and they take one draw call.
func (s *Store) NewPieces(surfaces []Surface) (pieces []Piece) {
	var groups []mergedPiece
	for _, surface := range surfaces {
		i := 0
		for i < len(groups) && !groups[i].tryAdd(surface) {
			i++
		}
		if i == len(groups) {
			groups = append(groups, mergedPiece{surface.Material.withoutFactors(), []Surface{surface}})
		}
	}
	for _, g := range groups {
		if only := g.surfaces[0]; len(g.surfaces) == 1 {
			pieces = append(pieces, Piece{s.NewMesh(only.Vertices, only.Indices), s.shared(*only.Material)})
		} else {
			pieces = append(pieces, Piece{s.newMesh(g.join()), s.shared(g.material)})
		}
	}
	return pieces
}

type mergedPiece struct {
	material Material
	surfaces []Surface
}

// withoutFactors returns the material without what a gpuVertex can carry.
func (m *Material) withoutFactors() Material {
	shared := *m
	shared.Color = mgl32.Vec3{1, 1, 1}
	shared.Metallic = 1
	shared.Roughness = 1
	shared.Tintable = true
	return shared
}

func (m *Material) untextured() bool { return m.ColorMap == nil && m.NormalMap == nil }

// tryAdd adds a surface to the group if it can.
func (g *mergedPiece) tryAdd(s Surface) bool {
	host, guest := g.material, s.Material.withoutFactors()
	if host.untextured() {
		host, guest = guest, host
	}
	if guest.untextured() {
		guest.ColorMap = host.ColorMap
		guest.NormalMap = host.NormalMap
		guest.NormalScale = host.NormalScale
	}
	if host != guest || host.Blend || len(s.Vertices) > maxLODVertices { // A large one is worth its call.
		return false
	}
	g.material = host
	g.surfaces = append(g.surfaces, s)
	return true
}

func (g *mergedPiece) join() (vertices []gpuVertex, indices []uint32) {
	on := func(wanted bool) uint8 { return uint8(when(wanted, 255)) }
	share := func(x float32) uint8 { return uint8(255*mgl32.Clamp(x, 0, 1) + 0.5) }
	for _, s := range g.surfaces {
		for _, index := range s.Indices {
			indices = append(indices, uint32(len(vertices))+index)
		}
		m := s.Material
		factors := [4]uint8{share(m.Metallic), share(m.Roughness), on(m.Tintable), on(!m.untextured())}
		for _, v := range s.Vertices {
			for i, factor := range m.Color {
				v.Color[i] *= factor
			}
			vertices = append(vertices, v.packed(factors))
		}
	}
	return vertices, indices
}
