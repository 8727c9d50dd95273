package assets

import (
	"bytes"

	"tumbledown/assets/model"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// sceneOf returns what the simulation needs of a model that was read from file.
func sceneOf(name string, m *model.Model, file []byte) *level.Scene {
	scene := &level.Scene{Name: name}
	lines := lineFinder{text: file, line: 1}
	for _, node := range m.Nodes {
		scene.Nodes = append(scene.Nodes, level.Node{
			Name: node.Name, Parent: node.Parent, Mesh: node.Mesh, Extras: node.Extras, Line: lines.find(node.Extras),
			Translation: node.Translation, Rotation: node.Rotation, Scale: node.Scale, Matrix: node.Matrix,
		})
	}
	for _, mesh := range m.Meshes {
		scene.Meshes = append(scene.Meshes, trianglesOf(mesh))
	}
	return scene
}

// trianglesOf keeps only the vertices that triangles use: primitives may share a buffer, and a hull takes every vertex.
func trianglesOf(mesh model.Mesh) (all world.Triangles) {
	for _, primitive := range mesh.Primitives {
		places := make([]uint32, len(primitive.Positions)) // from 1
		for _, index := range primitive.Indices {
			if places[index] == 0 {
				p := primitive.Positions[index]
				all.Vertices = append(all.Vertices, geom.V(p[0], p[1], p[2]))
				places[index] = uint32(len(all.Vertices))
			}
			all.Indices = append(all.Indices, places[index]-1)
		}
	}
	return all
}

// lineFinder finds pieces of a .gltf file's text. They mostly come in order, so it goes on from the last.
type lineFinder struct {
	text         []byte
	offset, line int
}

// find returns the line on which a piece begins, or 0 in a file that has no lines.
func (f *lineFinder) find(piece []byte) int {
	if piece == nil || bytes.HasPrefix(f.text, []byte("glTF")) {
		return 0
	}
	for range 2 {
		if index := bytes.Index(f.text[f.offset:], piece); index >= 0 {
			f.line += bytes.Count(f.text[f.offset:f.offset+index], []byte("\n"))
			f.offset += index
			return f.line
		}
		f.offset, f.line = 0, 1
	}
	return 0
}
