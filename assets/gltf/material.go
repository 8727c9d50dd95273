package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
)

const (
	emissiveStrength = "KHR_materials_emissive_strength"
	unlit            = "KHR_materials_unlit"
	transmission     = "KHR_materials_transmission"
)

func (l *loader) material(index int) (int, error) {
	return once(l.materials, l.doc.Materials, "materials", index, func(source *gltf.Material) (int, error) {
		m, err := l.readMaterial(source)
		if err != nil && !l.requires(specular.ExtensionName) { // A pack may lack the maps of an optional extension.
			delete(source.Extensions, specular.ExtensionName)
			m, err = l.readMaterial(source)
		}
		if err != nil {
			return None, err
		}
		l.model.Materials = append(l.model.Materials, m)
		return len(l.model.Materials) - 1, nil
	})
}

func (l *loader) readMaterial(source *gltf.Material) (Material, error) {
	m, err := factors(source)
	if err != nil {
		return m, err
	}
	maps := l.mapsOf(source)
	sets := uvSets(maps)
	for i, texture := range []**Texture{&m.ColorMap, &m.NormalMap, &m.EmissiveMap, &m.RoughMetalMap, &m.OcclusionMap} {
		if *texture, err = l.texture(maps[i], sets); err != nil {
			return m, err
		}
	}
	if err := l.convertGlossiness(source, &m); err != nil {
		return m, err
	}
	m.transmit(source.Extensions[transmission])
	return m, nil
}

// factors returns a material without its textures.
func factors(source *gltf.Material) (Material, error) {
	pbr := source.PBRMetallicRoughness
	if pbr == nil {
		pbr = &gltf.PBRMetallicRoughness{}
	}
	m := Material{
		Name: source.Name, DoubleSided: source.DoubleSided, NormalScale: 1,
		OcclusionStrength: 1, Blend: source.AlphaMode == gltf.AlphaBlend,
		Metallic: float32(pbr.MetallicFactorOrDefault()), Roughness: float32(pbr.RoughnessFactorOrDefault()),
	}
	if source.NormalTexture != nil {
		m.NormalScale = float32(source.NormalTexture.ScaleOrDefault())
	}
	if source.OcclusionTexture != nil {
		m.OcclusionStrength = float32(source.OcclusionTexture.StrengthOrDefault())
	}
	if source.AlphaMode == gltf.AlphaMask {
		m.AlphaCutoff = float32(source.AlphaCutoffOrDefault())
	}
	_, m.Unlit = source.Extensions[unlit]
	glow := struct{ EmissiveStrength float64 }{1}
	if text, ok := source.Extensions[emissiveStrength].(json.RawMessage); ok && json.Unmarshal(text, &glow) != nil {
		return m, errors.New(emissiveStrength + ": want a number for emissiveStrength")
	}
	for i, c := range pbr.BaseColorFactorOrDefault() {
		m.Color[i] = float32(c)
	}
	for i, c := range source.EmissiveFactor {
		m.Emissive[i] = float32(c * glow.EmissiveStrength)
	}
	return m, nil
}

// transmit stands blending in for KHR_materials_transmission. Some of the surface is left, so that glass is seen.
func (m *Material) transmit(extension any) {
	const clearest = 0.75
	glass := decodeExtension(extension, struct {
		TransmissionFactor  float32
		TransmissionTexture *struct{}
	}{})
	through := min(glass.TransmissionFactor, 1)
	if m.RoughMetalMap == nil {
		through *= 1 - m.Metallic
	}
	if through > 0 && glass.TransmissionTexture == nil && m.AlphaCutoff == 0 {
		m.Blend = true
		m.Color[3] *= 1 - clearest*through
	}
}

// mapsOf returns a material's maps in the order of [Material]'s; those that it lacks are nil.
func (l *loader) mapsOf(m *gltf.Material) (maps [5]*gltf.TextureInfo) {
	if glossy := l.glossinessOf(m); glossy != nil {
		maps[0] = glossy.DiffuseTexture
		maps[3] = glossy.SpecularGlossinessTexture
	} else if m.PBRMetallicRoughness != nil {
		maps[0] = m.PBRMetallicRoughness.BaseColorTexture
		maps[3] = m.PBRMetallicRoughness.MetallicRoughnessTexture
	}
	if n := m.NormalTexture; n != nil && n.Index != nil {
		maps[1] = &gltf.TextureInfo{Index: *n.Index, TexCoord: n.TexCoord, Extensions: n.Extensions}
	}
	if o := m.OcclusionTexture; o != nil && o.Index != nil {
		maps[4] = &gltf.TextureInfo{Index: *o.Index, TexCoord: o.TexCoord, Extensions: o.Extensions}
	}
	maps[2] = m.EmissiveTexture
	return maps
}

var wraps = map[gltf.WrappingMode]Wrap{gltf.WrapClampToEdge: Clamp, gltf.WrapMirroredRepeat: Mirror}

// texture returns nil for a map that is absent, or whose image is only in an optional extension and cannot be read.
func (l *loader) texture(info *gltf.TextureInfo, sets []int) (*Texture, error) {
	if info == nil {
		return nil, nil
	}
	source, err := at(l.doc.Textures, "textures", info.Index)
	if err != nil {
		return nil, err
	}
	image := cmp.Or(source.Source, decodeExtension(source.Extensions[webpTexture], struct{ Source *int }{}).Source)
	if image == nil {
		return nil, nil
	}
	if _, undecoded := info.Extensions[texturetransform.ExtensionName].(json.RawMessage); undecoded {
		return nil, errors.New(texturetransform.ExtensionName +
			": want numbers for offset, rotation, scale and texCoord")
	}
	transform, set := transformOf(info)
	t := &Texture{Second: slices.Index(sets, set) == 1, Transform: rowsOf(transform)}
	if source.Sampler != nil {
		sampler, err := at(l.doc.Samplers, "samplers", *source.Sampler)
		if err != nil {
			return nil, err
		}
		t.WrapU = wraps[sampler.WrapS]
		t.WrapV = wraps[sampler.WrapT]
		t.Nearest = sampler.MagFilter == gltf.MagNearest
		t.NoMipmaps = sampler.MinFilter == gltf.MinNearest || sampler.MinFilter == gltf.MinLinear
	}
	t.Image, err = l.image(*image)
	if err != nil && source.Source == nil && !l.requires(webpTexture) {
		return nil, nil
	}
	return t, err
}

// transformOf returns a map's KHR_texture_transform, or nil, and the set of coordinates that it is read at.
func transformOf(info *gltf.TextureInfo) (transform *texturetransform.TextureTranform, set int) {
	transform, _ = info.Extensions[texturetransform.ExtensionName].(*texturetransform.TextureTranform)
	if transform != nil && transform.TexCoord != nil {
		return transform, *transform.TexCoord
	}
	return transform, info.TexCoord
}

// uvSets returns the sets of coordinates that a material's maps are read at, and at least one.
func uvSets(maps [5]*gltf.TextureInfo) (sets []int) {
	for _, info := range maps {
		if info != nil {
			if _, set := transformOf(info); !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	if sets == nil {
		return []int{0}
	}
	return sets
}

// rowsOf scales, then rotates, then offsets, as KHR_texture_transform says.
// It returns nil for a transform that does nothing.
func rowsOf(t *texturetransform.TextureTranform) *[2][3]float32 {
	if t == nil || t.Offset == [2]float64{} && t.Rotation == 0 && t.Scale == texturetransform.DefaultScale {
		return nil
	}
	sin, cos := math.Sincos(t.Rotation)
	return &[2][3]float32{
		{float32(cos * t.Scale[0]), float32(sin * t.Scale[1]), float32(t.Offset[0])},
		{float32(-sin * t.Scale[0]), float32(cos * t.Scale[1]), float32(t.Offset[1])},
	}
}
