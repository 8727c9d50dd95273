//go:build cgo

package meshes

import (
	"hash/maphash"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/model"
	"tumbledown/gfx"
)

// A Piece is a mesh with its material.
type Piece struct {
	Mesh     *gfx.Mesh
	Material *gfx.Material
}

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

// Model returns the pieces of one of a model's meshes. A material named "tint" is tintable, and one
// whose name starts with "flame" flutters. It fails only on an image that does not decode.
func (c *Cache) Model(m *model.Model, mesh int) ([]Piece, error) {
	source := &m.Meshes[mesh]
	pieces, ok := c.models[source]
	if ok {
		return pieces, nil
	}
	for _, p := range source.Primitives {
		material, err := c.material(m, p.Material)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, Piece{c.renderer.NewMesh(triangles(p)), material})
	}
	c.models[source] = pieces
	return pieces, nil
}

func triangles(p model.Primitive) ([]gfx.Vertex, []uint32) {
	vertices := make([]gfx.Vertex, len(p.Positions))
	for i := range vertices {
		v := gfx.Vertex{Position: p.Positions[i], Color: white}
		if p.Normals != nil {
			v.Normal = p.Normals[i]
		}
		if p.UVs != nil {
			v.UV = p.UVs[i]
		}
		if p.Colors != nil {
			v.Color = p.Colors[i]
		}
		vertices[i] = v
	}
	if p.Normals == nil {
		return faceted(vertices, p.Indices)
	}
	return vertices, p.Indices
}

// faceted gives each triangle corners of its own, with its own normal, as glTF asks of a mesh with none.
func faceted(vertices []gfx.Vertex, indices []uint32) ([]gfx.Vertex, []uint32) {
	corners, order := make([]gfx.Vertex, len(indices)), make([]uint32, len(indices))
	for i, index := range indices {
		corners[i], order[i] = vertices[index], uint32(i)
	}
	for i := 0; i < len(corners); i += 3 {
		a, b, c := &corners[i], &corners[i+1], &corners[i+2]
		normal := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Normalize()
		a.Normal, b.Normal, c.Normal = normal, normal, normal
	}
	return corners, order
}

func (c *Cache) material(m *model.Model, index int) (_ *gfx.Material, err error) {
	if index == model.None {
		return &gfx.Material{Color: mgl32.Vec3{0.5, 0.5, 0.5}, Roughness: 0.8}, nil
	}
	source := m.Materials[index]
	material := &gfx.Material{
		Color: mgl32.Vec3(source.Color[:3]), Emissive: source.Emissive,
		Metallic: source.Metallic, Roughness: source.Roughness, NormalScale: source.NormalScale,
		DoubleSided: source.DoubleSided, Tintable: source.Name == "tint",
	}
	if source.AlphaCutoff > 0 {
		material.AlphaCutoff = source.AlphaCutoff / source.Color[3] // the renderer's colour has no alpha of its own
	}
	if strings.HasPrefix(source.Name, "flame") {
		material.Flutter = 0.018
	}
	if material.ColorMap, err = c.texture(m, source.ColorMap, false); err != nil {
		return nil, err
	}
	if material.NormalMap, err = c.texture(m, source.NormalMap, true); err != nil {
		return nil, err
	}
	material.EmissiveMap, err = c.texture(m, source.EmissiveMap, false)
	return material, err
}

var wraps = [...]gfx.Wrap{model.Repeat: gfx.Repeat, model.Clamp: gfx.Clamp, model.Mirror: gfx.Mirror}

func (c *Cache) texture(m *model.Model, t model.Texture, linear bool) (*gfx.Texture, error) {
	if t.Image == model.None {
		return nil, nil
	}
	image := m.Images[t.Image]
	key := textureKey{maphash.Bytes(c.seed, image.Data), gfx.Sampling{WrapU: wraps[t.WrapU], WrapV: wraps[t.WrapV], Nearest: t.Nearest, Linear: linear}}
	if c.textures[key] == nil {
		pixels, err := image.Decode()
		if err != nil {
			return nil, err
		}
		c.textures[key] = c.renderer.NewTexture(pixels, key.sampling)
	}
	return c.textures[key], nil
}
