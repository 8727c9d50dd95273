//go:build cgo

package meshes

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/internal/model"
)

// A Piece is a mesh with its material.
type Piece gfx.Piece

// A Cache keeps all that it has uploaded to one renderer.
type Cache struct {
	renderer *gfx.Renderer
	models   map[*model.Mesh][]Piece
	textures map[textureKey]*gfx.Texture
	shapes   map[shapeKey]*gfx.Mesh
	looks    map[string]*gfx.Material
	seed     maphash.Seed
}

// A textureKey goes by an image's contents, since many models bring their own copy of the same one.
type textureKey struct {
	contents uint64
	sampling gfx.Sampling
}

// NewCache returns an empty cache.
func NewCache(renderer *gfx.Renderer) *Cache {
	return &Cache{
		renderer: renderer, seed: maphash.MakeSeed(),
		models: map[*model.Mesh][]Piece{}, textures: map[textureKey]*gfx.Texture{},
		shapes: map[shapeKey]*gfx.Mesh{}, looks: map[string]*gfx.Material{},
	}
}

// Model returns the pieces of one of a model's meshes: none for [model.None], and one for each primitive if it bends.
// A material named "tint" is tintable, and one whose name starts with "flame" flutters. It fails only on an
// image that does not decode.
func (c *Cache) Model(m *model.Model, mesh int) ([]Piece, error) {
	if mesh == model.None {
		return nil, nil
	}
	source := &m.Meshes[mesh]
	pieces, ok := c.models[source]
	if ok {
		return pieces, nil
	}
	bends := slices.ContainsFunc(source.Primitives, func(p model.Primitive) bool { return p.Influences != nil || p.Morphs != nil })
	var rigid []gfx.Surface
	for _, p := range source.Primitives {
		material, err := c.material(m, p.Material)
		if err != nil {
			return nil, err
		}
		sources, indices := corners(p)
		if vertices := verticesOf(p, sources); bends {
			pieces = append(pieces, Piece{c.renderer.NewRiggedMesh(vertices, indices, rigOf(p, sources, vertices)), material})
		} else {
			rigid = append(rigid, gfx.Surface{Vertices: vertices, Indices: indices, Material: material})
		}
	}
	for _, piece := range c.renderer.NewPieces(rigid) {
		pieces = append(pieces, Piece(piece))
	}
	c.models[source] = pieces
	return pieces, nil
}

func (c *Cache) material(m *model.Model, index int) (_ *gfx.Material, err error) {
	if index == model.None {
		return &gfx.Material{Color: mgl32.Vec3{0.5, 0.5, 0.5}, Roughness: 0.8}, nil
	}
	source := &m.Materials[index]
	texture := func(t *model.Texture, linear bool) *gfx.Texture {
		made, failure := c.texture(m, t, linear)
		err = cmp.Or(err, failure)
		return made
	}
	material := &gfx.Material{
		Color: mgl32.Vec3(source.Color[:3]), Emissive: source.Emissive, Metallic: source.Metallic, Roughness: source.Roughness,
		ColorMap: texture(source.ColorMap, false), EmissiveMap: texture(source.EmissiveMap, false), RoughMetalMap: texture(source.RoughMetalMap, true),
		NormalMap: texture(source.NormalMap, true), NormalScale: source.NormalScale,
		OcclusionMap: texture(source.OcclusionMap, true), OcclusionStrength: source.OcclusionStrength,
		Transparency: 1 - source.Color[3], AlphaCutoff: source.AlphaCutoff, Blend: source.Blend,
		DoubleSided: source.DoubleSided, Unlit: source.Unlit, Tintable: source.Name == "tint",
	}
	if strings.HasPrefix(source.Name, "flame") {
		material.Flutter = 0.018
	}
	return material, err
}

var wraps = [...]gfx.Wrap{model.Repeat: gfx.Repeat, model.Clamp: gfx.Clamp, model.Mirror: gfx.Mirror}

func (c *Cache) texture(m *model.Model, t *model.Texture, linear bool) (*gfx.Texture, error) {
	if t == nil {
		return nil, nil
	}
	image := m.Images[t.Image]
	sampling := gfx.Sampling{WrapU: wraps[t.WrapU], WrapV: wraps[t.WrapV], Nearest: t.Nearest, NoMipmaps: t.NoMipmaps, Linear: linear}
	key := textureKey{maphash.Bytes(c.seed, image.Data), sampling}
	if c.textures[key] == nil {
		pixels, err := image.Decode()
		if err != nil {
			return nil, err
		}
		c.textures[key] = c.renderer.NewTexture(pixels, sampling)
	}
	if t.Transform == nil && !t.Second {
		return c.textures[key], nil
	}
	rows := cmp.Or(t.Transform, &[2][3]float32{{1, 0, 0}, {0, 1, 0}})
	return c.textures[key].Mapped(gfx.Mapping{U: rows[0], V: rows[1], Second: t.Second}), nil
}
