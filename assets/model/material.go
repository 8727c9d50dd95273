package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
)

const emissiveStrength = "KHR_materials_emissive_strength"

func (l *loader) material(index int) (int, error) {
	return once(l.materials, l.doc.Materials, "materials", index, func(source *gltf.Material) (int, error) {
		m, err := factors(source)
		if err != nil {
			return None, err
		}
		maps := mapsOf(source)
		for i, texture := range []*Texture{&m.ColorMap, &m.NormalMap, &m.EmissiveMap} {
			if *texture, err = l.texture(maps[i]); err != nil {
				return None, err
			}
		}
		l.model.Materials = append(l.model.Materials, m)
		return len(l.model.Materials) - 1, nil
	})
}

// factors returns a material without its textures.
func factors(source *gltf.Material) (Material, error) {
	pbr := source.PBRMetallicRoughness
	if pbr == nil {
		pbr = &gltf.PBRMetallicRoughness{}
	}
	m := Material{
		Name: source.Name, DoubleSided: source.DoubleSided, NormalScale: 1,
		Metallic: float32(pbr.MetallicFactorOrDefault()), Roughness: float32(pbr.RoughnessFactorOrDefault()),
	}
	if source.NormalTexture != nil {
		m.NormalScale = float32(source.NormalTexture.ScaleOrDefault())
	}
	if source.AlphaMode != gltf.AlphaOpaque {
		m.AlphaCutoff = float32(source.AlphaCutoffOrDefault()) // a blended material is cut out too
	}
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

// mapsOf returns a material's colour, normal and emissive maps; those that it lacks are nil.
func mapsOf(m *gltf.Material) (maps [3]*gltf.TextureInfo) {
	if m.PBRMetallicRoughness != nil {
		maps[0] = m.PBRMetallicRoughness.BaseColorTexture
	}
	if n := m.NormalTexture; n != nil && n.Index != nil {
		maps[1] = &gltf.TextureInfo{Index: *n.Index, TexCoord: n.TexCoord, Extensions: n.Extensions}
	}
	maps[2] = m.EmissiveTexture
	return maps
}

var wraps = map[gltf.WrappingMode]Wrap{gltf.WrapClampToEdge: Clamp, gltf.WrapMirroredRepeat: Mirror}

func (l *loader) texture(info *gltf.TextureInfo) (Texture, error) {
	t := Texture{Image: None}
	if info == nil {
		return t, nil
	}
	source, err := at(l.doc.Textures, "textures", info.Index)
	if err != nil {
		return t, err
	}
	if source.Sampler != nil {
		sampler, err := at(l.doc.Samplers, "samplers", *source.Sampler)
		if err != nil {
			return t, err
		}
		t.WrapU, t.WrapV, t.Nearest = wraps[sampler.WrapS], wraps[sampler.WrapT], sampler.MagFilter == gltf.MagNearest
	}
	if source.Source != nil {
		t.Image, err = l.image(*source.Source)
	}
	return t, err
}

func (l *loader) image(index int) (int, error) {
	return once(l.images, l.doc.Images, "images", index, func(source *gltf.Image) (_ int, err error) {
		var data []byte
		if source.BufferView != nil {
			data, _, err = l.view(*source.BufferView)
		} else {
			data, err = l.resolve(source.URI)
		}
		if err != nil {
			return None, err
		}
		header, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return None, fmt.Errorf("not a PNG or JPEG image: %w", err)
		}
		if max(header.Width, header.Height) > maxTextureSide {
			return None, fmt.Errorf("%d x %d is past the limit of %d pixels a side", header.Width, header.Height, maxTextureSide)
		}
		l.model.Images = append(l.model.Images, Image{Name: fmt.Sprintf("%s: images[%d]", l.name, index), Data: data})
		return len(l.model.Images) - 1, nil
	})
}

// A uvMapping is the set of texture coordinates, and the transform of it, that a material's first map
// asks for. Its other maps follow that one.
type uvMapping struct {
	set       int
	transform *texturetransform.TextureTranform
}

func mappingOf(m *gltf.Material) uvMapping {
	for _, info := range mapsOf(m) {
		if info == nil {
			continue
		}
		transform, _ := info.Extensions[texturetransform.ExtensionName].(*texturetransform.TextureTranform)
		if transform != nil && transform.TexCoord != nil {
			return uvMapping{*transform.TexCoord, transform}
		}
		return uvMapping{info.TexCoord, transform}
	}
	return uvMapping{}
}

// apply scales, then rotates, then offsets, as KHR_texture_transform says.
func (m uvMapping) apply(uvs [][2]float32) {
	t := m.transform
	if t == nil {
		return
	}
	sin, cos := math.Sincos(t.Rotation)
	for i, uv := range uvs {
		u, v := float64(uv[0])*t.Scale[0], float64(uv[1])*t.Scale[1]
		uvs[i] = [2]float32{float32(cos*u + sin*v + t.Offset[0]), float32(cos*v - sin*u + t.Offset[1])}
	}
}
