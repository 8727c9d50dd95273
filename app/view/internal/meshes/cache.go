//go:build cgo

package meshes

import (
	"cmp"
	"errors"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/world"
)

// A Cache keeps all that it has uploaded.
type Cache struct {
	store    gfx.Store
	models   map[*gltf.Mesh][]gfx.Piece
	textures map[textureKey]*gfx.Texture // nil for an image that does not decode
	shapes   map[shapeKey]*gfx.Mesh
	shards   map[shardKey][]gfx.Piece
	skins    map[*world.Model][]gfx.Surface
	looks    map[string]*gfx.Material
	glows    map[mgl32.Vec3]*gfx.Material
	darks    map[*gfx.Material]*gfx.Material
	frozen   map[*gfx.Material]*gfx.Material
	writings map[string]*gfx.Material
	seed     maphash.Seed
	faults   []error
}

// A textureKey goes by an image's contents, since many models bring their own copy of the same one.
type textureKey struct {
	contents   uint64
	conversion *gltf.Conversion
	sampling   gfx.Sampling
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	return &Cache{
		models: map[*gltf.Mesh][]gfx.Piece{}, textures: map[textureKey]*gfx.Texture{},
		shapes: map[shapeKey]*gfx.Mesh{}, looks: map[string]*gfx.Material{},
		shards: map[shardKey][]gfx.Piece{}, skins: map[*world.Model][]gfx.Surface{},
		glows: map[mgl32.Vec3]*gfx.Material{}, darks: map[*gfx.Material]*gfx.Material{},
		frozen: map[*gfx.Material]*gfx.Material{}, writings: map[string]*gfx.Material{}, seed: maphash.MakeSeed(),
	}
}

// Clear frees every piece that the cache has given.
func (c *Cache) Clear() {
	c.store.Clear()
	*c = *NewCache()
}

// TakeFaults returns, once, why images have been left out.
func (c *Cache) TakeFaults() error {
	err := errors.Join(c.faults...)
	c.faults = nil
	return err
}

// Model returns the pieces of one of a model's meshes: none for [gltf.None], and one for each primitive if it bends.
// A material named "tint" is tintable, and one whose name starts with "flame" flutters.
// An image that does not decode is left out.
func (c *Cache) Model(m *gltf.Model, mesh int) []gfx.Piece {
	if mesh == gltf.None {
		return nil
	}
	source := &m.Meshes[mesh]
	pieces, ok := c.models[source]
	if ok {
		return pieces
	}
	bends := slices.ContainsFunc(source.Primitives, func(p gltf.Primitive) bool {
		return p.Influences != nil || p.Morphs != nil
	})
	var rigid []gfx.Surface
	for _, p := range source.Primitives {
		material := c.material(m, p.Material)
		sources, indices := corners(p)
		if vertices := verticesOf(p, sources); bends {
			pieces = append(pieces, gfx.Piece{
				Mesh: c.store.NewRiggedMesh(vertices, indices, rigOf(p, sources, vertices)), Material: material,
			})
		} else {
			rigid = append(rigid, gfx.Surface{Vertices: vertices, Indices: indices, Material: material})
		}
	}
	pieces = append(pieces, c.store.NewPieces(rigid)...)
	c.models[source] = pieces
	return pieces
}

func (c *Cache) material(m *gltf.Model, index int) *gfx.Material {
	if index == gltf.None {
		return &gfx.Material{Color: mgl32.Vec3{0.5, 0.5, 0.5}, Roughness: 0.8}
	}
	source := &m.Materials[index]
	texture := func(t *gltf.Texture, linear bool) *gfx.Texture { return c.texture(m, t, linear) }
	material := &gfx.Material{
		Color: mgl32.Vec3(source.Color[:3]), Emissive: source.Emissive,
		Metallic: source.Metallic, Roughness: source.Roughness,
		ColorMap: texture(source.ColorMap, false), EmissiveMap: texture(source.EmissiveMap, false),
		RoughMetalMap: texture(source.RoughMetalMap, true),
		NormalMap:     texture(source.NormalMap, true), NormalScale: source.NormalScale,
		OcclusionMap: texture(source.OcclusionMap, true), OcclusionStrength: source.OcclusionStrength,
		Transparency: 1 - source.Color[3], AlphaCutoff: source.AlphaCutoff, Blend: source.Blend,
		DoubleSided: source.DoubleSided, Unlit: source.Unlit, Tintable: source.Name == "tint",
	}
	if strings.HasPrefix(source.Name, "flame") {
		material.Flutter = 0.018
	}
	return material
}

// Dark returns a material as it is with no light of its own.
func (c *Cache) Dark(lit *gfx.Material) *gfx.Material {
	if c.darks[lit] == nil {
		dark := *lit
		dark.Emissive = mgl32.Vec3{}
		dark.Unlit = false
		c.darks[lit] = &dark
	}
	return c.darks[lit]
}

// Frozen returns a material as it is under ice.
func (c *Cache) Frozen(bare *gfx.Material) *gfx.Material {
	if c.frozen[bare] == nil {
		icy := *bare
		icy.Color = mgl32.Vec3{0.55 * bare.Color[0], 1.15 * bare.Color[1], 2.1 * bare.Color[2]}
		icy.Emissive = mgl32.Vec3{0.035, 0.065, 0.09}
		icy.Roughness = 0.14
		icy.NormalScale *= 0.35
		c.frozen[bare] = &icy
	}
	return c.frozen[bare]
}

var wraps = [...]gfx.Wrap{gltf.Repeat: gfx.Repeat, gltf.Clamp: gfx.Clamp, gltf.Mirror: gfx.Mirror}

func (c *Cache) texture(m *gltf.Model, t *gltf.Texture, linear bool) *gfx.Texture {
	if t == nil {
		return nil
	}
	sampling := gfx.Sampling{
		WrapU: wraps[t.WrapU], WrapV: wraps[t.WrapV], Nearest: t.Nearest, NoMipmaps: t.NoMipmaps, Linear: linear,
	}
	texture := c.upload(m.Images[t.Image], sampling)
	if texture == nil || t.Transform == nil && !t.Second {
		return texture
	}
	rows := cmp.Or(t.Transform, &[2][3]float32{{1, 0, 0}, {0, 1, 0}})
	return texture.Mapped(gfx.Mapping{U: rows[0], V: rows[1], Second: t.Second})
}

func (c *Cache) upload(image gltf.Image, sampling gfx.Sampling) *gfx.Texture {
	key := textureKey{maphash.Bytes(c.seed, image.Data), image.Conversion, sampling}
	texture, tried := c.textures[key]
	if tried {
		return texture
	}
	if pixels, err := image.Decode(); err != nil {
		c.faults = append(c.faults, err)
	} else {
		texture = c.store.NewTexture(pixels, sampling)
	}
	c.textures[key] = texture
	return texture
}
