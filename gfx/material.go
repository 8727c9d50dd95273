//go:build cgo

package gfx

import (
	"cmp"
	"image"
	"image/draw"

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
func (m *Material) features() features {
	f := when(m.AlphaCutoff > 0, cutOut) | when(m.Blend, blended) | when(m.Unlit, unlit)
	for unit, texture := range m.maps() {
		f |= when(texture != nil && (unit > normalUnit || texture.mapping != nil), fullyMapped)
	}
	return f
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
	if pass != litPass && f&cutOut == 0 {
		return
	}
	cutoff, bumps := m.AlphaCutoff, m.NormalScale
	if m.Blend && pass != litPass {
		cutoff = 0.5 // a shadow is all or nothing
	}
	if m.NormalMap == nil {
		bumps = 0
	}
	gl.Uniform4f(p.color, m.Color[0], m.Color[1], m.Color[2], 1-m.Transparency)
	gl.Uniform4f(p.emissive, m.Emissive[0], m.Emissive[1], m.Emissive[2], m.OcclusionStrength)
	gl.Uniform4f(p.surface, m.Metallic, m.Roughness, bumps, m.Flutter)
	gl.Uniform2f(p.argument, cutoff, float32(when(m.DoubleSided, 1)))
	if f&(mapless|fine) != 0 {
		mean := cmp.Or(m.ColorMap, r.white[colorUnit]).image.mean
		gl.Uniform3f(p.meanColor, mean[0], mean[1], mean[2])
		return
	}
	for unit, texture := range m.maps() {
		texture = cmp.Or(texture, r.white[unit])
		if f&fullyMapped != 0 {
			p.useMapping(unit, texture.mapping)
		}
		if f&fullyMapped != 0 || unit == colorUnit || unit == normalUnit && r.targets.quality != Low {
			r.bindMap(uint32(unit), texture.image)
		}
	}
}

// newWhiteMaps returns what stands in for each map that a material lacks. They are of the same kind as real
// maps, mipmaps and all, since llvmpipe compiles a program again for each kind.
func newWhiteMaps() (maps [5]*Texture) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	for unit := range maps {
		maps[unit] = new(Store).NewTexture(pixels, Sampling{Linear: unit != colorUnit && unit != emissiveUnit})
	}
	return maps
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
