//go:build cgo

package meshes

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/gfx"
)

// corners returns which of a primitive's vertices to upload, and the triangles of those. Primitives may share a
// buffer, so it takes only what is used.
// Without normals each triangle gets corners of its own, to be flat as glTF asks.
func corners(p gltf.Primitive) (sources, indices []uint32) {
	indices = make([]uint32, len(p.Indices))
	places := make([]uint32, len(p.Positions)) // in sources, from 1
	for i, index := range p.Indices {
		if places[index] == 0 || p.Normals == nil {
			sources = append(sources, index)
			places[index] = uint32(len(sources))
		}
		indices[i] = places[index] - 1
	}
	return sources, indices
}

// element returns one of an attribute's values, or zero if a primitive lacks it.
func element[T [2]float32 | [3]float32](attribute []T, index uint32) (value T) {
	if attribute == nil {
		return value
	}
	return attribute[index]
}

func verticesOf(p gltf.Primitive, sources []uint32) []gfx.Vertex {
	vertices := make([]gfx.Vertex, len(sources))
	for i, from := range sources {
		vertices[i] = gfx.Vertex{
			Position: p.Positions[from], Normal: element(p.Normals, from), UV: element(p.UVs, from),
			UV2: element(p.UVs2, from), Color: white,
		}
		if p.Colors != nil {
			vertices[i].Color = p.Colors[from]
		}
	}
	for i := 0; p.Normals == nil && i < len(vertices); i++ {
		vertices[i].Normal = flatNormal(i, func(corner int) mgl32.Vec3 { return vertices[corner].Position })
	}
	return vertices
}

// flatNormal returns the normal of the triangle that a corner belongs to, or zero if that has no area.
func flatNormal(corner int, position func(corner int) mgl32.Vec3) mgl32.Vec3 {
	first := corner - corner%3
	normal := position(first + 1).Sub(position(first)).Cross(position(first + 2).Sub(position(first)))
	if normal.Len() == 0 {
		return normal
	}
	return normal.Normalize()
}

func rigOf(p gltf.Primitive, sources []uint32, vertices []gfx.Vertex) (rig gfx.Rig) {
	for i := 0; p.Influences != nil && i < len(sources); i++ {
		rig.Skin = append(rig.Skin, gfx.Influence(p.Influences[sources[i]]))
	}
	for _, morph := range p.Morphs {
		shifts := make([]gfx.Shift, len(sources))
		for i, from := range sources {
			shifts[i] = gfx.Shift{Position: element(morph.Positions, from), Normal: element(morph.Normals, from)}
		}
		for i := 0; p.Normals == nil && i < len(shifts); i++ {
			morphed := flatNormal(i, func(corner int) mgl32.Vec3 {
				return vertices[corner].Position.Add(shifts[corner].Position)
			})
			shifts[i].Normal = morphed.Sub(vertices[i].Normal)
		}
		rig.Morphs = append(rig.Morphs, shifts)
	}
	return rig
}
