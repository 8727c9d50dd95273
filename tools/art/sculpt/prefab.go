package sculpt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// Numbers are snapped to these grids as they are written, which hides the last bits in which CPUs differ.
const (
	positionGrid = 1 << 16
	normalGrid   = 1 << 12
	uvGrid       = 1 << 12
	colorGrid    = 1021 // a prime, so that no round colour lies halfway between two steps
)

func snapped(x, grid float64) float32 { return float32(float64(int64(math.Round(x*grid))) / grid) }

func snap(v Vec, grid float64) [3]float32 {
	return [3]float32{snapped(v[0], grid), snapped(v[1], grid), snapped(v[2], grid)}
}

// A Node is a prefab, or a part of one.
type Node struct {
	Name       string
	Position   Vec
	Pitch      float64 // degrees about X
	Shape      Shape
	Motion     *Motion
	Base       string // the prefab that this one is a variant of
	Components string // a JSON object
	Children   []Node
}

type writer struct {
	doc       *gltf.Document
	materials []*Material
	textures  []string
	shapes    []Shape // of the meshes
}

// GLB returns the prefab as a binary glTF file.
func (n Node) GLB() ([]byte, error) {
	w := writer{doc: gltf.NewDocument()}
	w.doc.Asset.Generator = "Tumbledown"
	w.doc.Scenes[0] = &gltf.Scene{Nodes: []int{w.node(n)}}
	var file bytes.Buffer
	if err := gltf.NewEncoder(&file).Encode(w.doc); err != nil {
		return nil, fmt.Errorf("prefab %s: %w", n.Name, err)
	}
	return file.Bytes(), nil
}

func (w *writer) node(n Node) int {
	index, node := len(w.doc.Nodes), &gltf.Node{Name: n.Name, Translation: n.Position}
	w.doc.Nodes = append(w.doc.Nodes, node)
	if n.Pitch != 0 {
		node.Rotation = [4]float64{
			float64(snapped(Sin(n.Pitch/2), 1<<22)), 0, 0, float64(snapped(Cos(n.Pitch/2), 1<<22)),
		}
	}
	if n.Motion != nil {
		w.motion(index, n.Motion)
	}
	if n.Base != "" || n.Components != "" {
		node.Extras = struct {
			Base       string          `json:"base,omitempty"`
			Components json.RawMessage `json:"components,omitempty"`
		}{n.Base, json.RawMessage(n.Components)}
	}
	if len(n.Shape) > 0 {
		node.Mesh = new(w.mesh(n.Name, n.Shape))
	}
	for _, child := range n.Children {
		node.Children = append(node.Children, w.node(child))
	}
	return index
}

// mesh writes each shape once, so that its copies are drawn together.
func (w *writer) mesh(name string, shape Shape) int {
	if index := slices.IndexFunc(w.shapes, func(s Shape) bool { return slices.Equal(s, shape) }); index >= 0 {
		return index
	}
	mesh := &gltf.Mesh{Name: name}
	var done []*Material
	for _, t := range shape {
		if !slices.Contains(done, t.material) {
			done = append(done, t.material)
			mesh.Primitives = append(mesh.Primitives, w.primitive(shape, t.material))
		}
	}
	w.shapes = append(w.shapes, shape)
	w.doc.Meshes = append(w.doc.Meshes, mesh)
	return len(w.shapes) - 1
}

type storedVertex struct {
	position, normal [3]float32
	uv               [2]float32
	color            [4]uint16
}

func store(v vertex, m *Material) storedVertex {
	s := storedVertex{position: snap(v.position, positionGrid), normal: snap(v.normal, normalGrid)}
	if m.Texture != "" {
		s.uv = [2]float32{snapped(v.uv[0]/m.Tile, uvGrid), snapped(v.uv[1]/m.Tile, uvGrid)}
	}
	for i, c := range v.color.Vec4(1) {
		s.color[i] = uint16(int(min(c, 1)*colorGrid+0.499) * math.MaxUint16 / colorGrid)
	}
	return s
}

// primitive writes the triangles of one material, with equal vertices shared.
func (w *writer) primitive(shape Shape, m *Material) *gltf.Primitive {
	var (
		positions, normals [][3]float32
		uvs                [][2]float32
		colors             [][4]uint16
		indices            []uint32
	)
	seen := map[storedVertex]uint32{}
	for _, t := range shape {
		if t.material != m {
			continue
		}
		for _, corner := range t.corners {
			v := store(corner, m)
			if _, ok := seen[v]; !ok {
				seen[v] = uint32(len(positions))
				positions, normals = append(positions, v.position), append(normals, v.normal)
				uvs, colors = append(uvs, v.uv), append(colors, v.color)
			}
			indices = append(indices, seen[v])
		}
	}
	attributes := gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(w.doc, positions),
		gltf.NORMAL:   modeler.WriteNormal(w.doc, normals),
		gltf.COLOR_0:  modeler.WriteColor(w.doc, colors),
	}
	if m.Texture != "" {
		attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(w.doc, uvs)
	}
	return &gltf.Primitive{Attributes: attributes, Indices: new(w.indices(indices)), Material: new(w.material(m))}
}

func (w *writer) indices(indices []uint32) int {
	if slices.Max(indices) >= math.MaxUint16 {
		return modeler.WriteIndices(w.doc, indices)
	}
	short := make([]uint16, len(indices))
	for i, index := range indices {
		short[i] = uint16(index)
	}
	return modeler.WriteIndices(w.doc, short)
}

func (w *writer) material(m *Material) int {
	if index := slices.Index(w.materials, m); index >= 0 {
		return index
	}
	pbr := &gltf.PBRMetallicRoughness{MetallicFactor: &m.Metallic, RoughnessFactor: &m.Roughness}
	material := &gltf.Material{Name: m.Name, DoubleSided: m.DoubleSided, PBRMetallicRoughness: pbr}
	if m.Texture != "" {
		pbr.BaseColorTexture = &gltf.TextureInfo{Index: w.texture(m.Texture + ".png")}
		material.NormalTexture = &gltf.NormalTexture{Index: new(w.texture(m.Texture + "_normal.png"))}
	}
	if strength := slices.Max(m.Glow[:]); strength > 0 {
		const extension = "KHR_materials_emissive_strength"
		w.doc.ExtensionsUsed = []string{extension}
		material.EmissiveFactor = Vec{m.Glow[0] / strength, m.Glow[1] / strength, m.Glow[2] / strength}
		material.Extensions = gltf.Extensions{extension: map[string]float64{"emissiveStrength": strength}}
	}
	w.materials = append(w.materials, m)
	w.doc.Materials = append(w.doc.Materials, material)
	return len(w.materials) - 1
}

func (w *writer) texture(file string) int {
	if !slices.Contains(w.textures, file) {
		w.doc.Textures = append(w.doc.Textures, &gltf.Texture{Source: new(len(w.textures))})
		w.doc.Images = append(w.doc.Images, &gltf.Image{URI: file})
		w.textures = append(w.textures, file)
	}
	return slices.Index(w.textures, file)
}
