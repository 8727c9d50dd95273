//go:build cgo

package gfx

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/gpu"
)

// maps returns the material's maps, by their texture units.
func (m *Material) maps() [5]*Texture {
	return [...]*Texture{
		colorUnit: m.ColorMap, normalUnit: m.NormalMap, emissiveUnit: m.EmissiveMap,
		roughMetalUnit: m.RoughMetalMap, bakedOcclusionUnit: m.OcclusionMap,
	}
}

// features returns what the material needs of the program that lights it.
func (m *Material) features(quality Quality) features {
	f := when(m.ColorMap != nil, colorMapped) | when(m.NormalMap != nil && quality != Low, normalMapped) |
		when(m.AlphaCutoff > 0, cutOut) | when(m.Blend, blended) |
		when(m.Unlit, unlit) | when(m.Flutter != 0, fluttering)
	for unit, texture := range m.maps() {
		f |= when(texture != nil && (unit > normalUnit || texture.mapping != nil), fullyMapped)
	}
	return f
}

// shadowFeatures returns what it needs of the program that casts its shadow.
func (m *Material) shadowFeatures() features {
	return when(m.AlphaCutoff > 0 || m.Blend, cutOut|colorMapped|fullyMapped)
}

func when(wanted bool, f features) features {
	if wanted {
		return f
	}
	return 0
}

// glows reports whether all of the material gives light.
func (m *Material) glows() bool { return m.Emissive != mgl32.Vec3{} && m.EmissiveMap == nil }

func (r *Renderer) useMaterial(p *program, m *Material, pass pass, f features) {
	gpu.SetEnabled(gl.CULL_FACE, !m.DoubleSided)
	cutoff := m.AlphaCutoff
	if m.Blend && pass != litPass {
		cutoff = 0.5 // a shadow is all or nothing
	}
	gl.Uniform4f(p.color, m.Color[0], m.Color[1], m.Color[2], 1-m.Transparency)
	gl.Uniform4f(p.emissive, m.Emissive[0], m.Emissive[1], m.Emissive[2], m.OcclusionStrength)
	gl.Uniform4f(p.surface, m.Metallic, m.Roughness, m.NormalScale, m.Flutter)
	gl.Uniform2f(p.argument, cutoff, float32(when(m.DoubleSided, 1)))
	for unit, texture := range m.maps() {
		if f&fullyMapped != 0 {
			texture = cmp.Or(texture, r.white)
			p.useMapping(unit, texture.mapping)
		}
		if texture != nil && f&(colorMapped|normalMapped|fullyMapped) != 0 {
			texture.image.bind(uint32(unit), r.targets.quality)
		}
	}
}

var unmapped = Mapping{U: mgl32.Vec3{1, 0, 0}, V: mgl32.Vec3{0, 1, 0}}

func (p *program) useMapping(unit int, m *Mapping) {
	m = cmp.Or(m, &unmapped)
	second := float32(0)
	if m.Second {
		second = 1
	}
	gl.Uniform4f(p.mappings[unit][0], m.U[0], m.U[1], m.U[2], second)
	gl.Uniform4f(p.mappings[unit][1], m.V[0], m.V[1], m.V[2], 0)
}
