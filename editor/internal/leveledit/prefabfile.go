package leveledit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/safefile"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

var errOneModel = errors.New("only a prefab that is made of entities, as the editor saves them, can be taken apart; " +
	"move or hide the parts of this one under Parts, or save it inside a prefab of your own")

// gltfFile is all that a prefab may have if it is to be read as entries and written back with no loss.
type gltfFile struct {
	Asset  json.RawMessage
	Scene  int
	Scenes []struct {
		Name  string
		Nodes []int
	}
	Nodes []gltfNode
}

type gltfNode struct {
	Name        string      `json:"name"`
	Children    []int       `json:"children,omitempty"`
	Translation *[3]float32 `json:"translation,omitempty"`
	Rotation    *[4]float32 `json:"rotation,omitempty"`
	Scale       *[3]float32 `json:"scale,omitempty"`
	Extras      gltfExtras  `json:"extras,omitzero"`
}

type gltfExtras struct {
	Format     int             `json:"format"`
	Apart      bool            `json:"apart,omitempty"`
	Prefab     string          `json:"prefab,omitempty"`
	Components json.RawMessage `json:"components,omitempty"`
	Nodes      json.RawMessage `json:"nodes,omitempty"`
}

// prefabText returns the glTF of a document in which all is inside one entry, whose own place is left out.
func prefabText(d *document.Document, root ID) []byte {
	order, places := []ID{root}, map[ID]int{}
	for _, entry := range d.Entries() {
		if entry.ID != root {
			places[entry.ID] = len(order)
			order = append(order, entry.ID)
		}
	}
	lines := make([]string, len(order))
	for i, id := range order {
		node := nodeOf(d, d.Entry(id), id == root)
		for _, child := range d.Children(id) {
			node.Children = append(node.Children, places[child])
		}
		text, _ := json.Marshal(node) // All is finite and valid, as it was read from JSON.
		lines[i] = "    " + jsontree.Spaced(string(text))
	}
	return fmt.Appendf(nil, `{
  "asset": {"version": "2.0", "generator": "Tumbledown"},
  "scene": 0,
  "scenes": [{"nodes": [0]}],
  "nodes": [
%s
  ]
}
`, strings.Join(lines, ",\n"))
}

func nodeOf(d *document.Document, entry *document.Entry, isRoot bool) gltfNode {
	value := func(key string) []byte { return []byte(jsontree.Spaced(d.Get(entry.ID, document.Path{key}))) }
	node := gltfNode{Name: d.Name(entry.ID), Extras: gltfExtras{
		Format: 1, Prefab: entry.Prefab, Components: value("components"), Nodes: value("nodes"),
	}}
	if isRoot {
		return node
	}
	if len(node.Extras.Components) == 0 { // With none it would be no entity.
		node.Extras.Components = []byte("{}")
	}
	node.Extras.Apart = entry.Parent != nil && entry.Parent.Prefab != ""
	at, turn, scale := entry.Local.Position, entry.Local.Pose().Orientation, entry.Local.Scale
	node.Translation = &[3]float32{at.X, at.Y, at.Z}
	node.Rotation = &[4]float32{turn.X, turn.Y, turn.Z, turn.W}
	node.Scale = &[3]float32{scale.X, scale.Y, scale.Z}
	return node
}

func decodePrefab(text []byte) (file gltfFile, err error) {
	plain, err := jsontree.Decodable(jsontree.Source{Text: safefile.Text(text)})
	if err != nil {
		return file, err
	}
	decoder := json.NewDecoder(bytes.NewReader(plain))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&file) != nil || len(file.Scenes) != 1 || len(file.Scenes[0].Nodes) == 0 {
		return file, errOneModel
	}
	return file, nil
}

// revised returns a prefab's file with the nodes of a text from [prefabText]. The file keeps its credits and
// comments, and a node that keeps its name changes only in the keys that differ.
func revised(typed, written []byte) []byte {
	file, _ := decodePrefab(typed) // It has been opened.
	text, after := string(safefile.Text(typed)), string(written)
	items := jsontree.Of(text).Find("nodes").Split(text)
	old, places := items.List, map[string]int{}
	for i, node := range slices.Backward(file.Nodes) {
		places[node.Name] = i
	}
	items.List = nil
	for i, node := range jsontree.Of(after).Find("nodes").Open().Items {
		item := jsontree.Item{Before: "\n    ", Body: node.In(after)}
		place, kept := places[node.StringAt("name")]
		if tops := file.Scenes[0].Nodes; i == 0 { // The root is named after the file.
			place, kept = tops[0], len(tops) == 1
		}
		if kept {
			before, _ := json.Marshal(file.Nodes[place]) // It was read from JSON.
			old[place].Body = jsontree.Merge(old[place].Body, string(before), item.Body)
			item = old[place]
			delete(places, file.Nodes[place].Name)
		}
		items.List = append(items.List, item)
	}
	text = jsontree.Set(text, document.Path{"nodes"}, "["+items.String()+"]")
	return []byte(jsontree.Set(text, document.Path{"scenes", "0", "nodes"}, "[0]"))
}

// prefabEntries is the reverse of [prefabText]. It returns the entries as they would stand in a list, the root first.
func prefabEntries(text []byte) (string, error) {
	file, err := decodePrefab(text)
	if err != nil {
		return "", err
	}
	tops := file.Scenes[0].Nodes
	if len(tops) != 1 { // Several share a root.
		file.Nodes = append(file.Nodes, gltfNode{Children: tops})
		tops = []int{len(file.Nodes) - 1}
	}
	scene := level.Scene{Nodes: make([]level.Node, len(file.Nodes))}
	for i, node := range file.Nodes {
		scene.Nodes[i].Name = node.Name
	}
	names, parents := scene.NodeNames(), map[int]string{tops[0]: ""}
	for i := 0; i < len(tops); i++ {
		if tops[i] < 0 || tops[i] >= len(file.Nodes) || len(tops) > len(file.Nodes) {
			return "", errOneModel
		}
		for _, child := range file.Nodes[tops[i]].Children {
			parents[child] = names[tops[i]]
			tops = append(tops, child)
		}
	}
	root := file.Nodes[tops[0]]
	if root.Extras.Prefab != "" || root.place() != document.At(geom.Vec3{}) {
		return "", errOneModel
	}
	entries := []string{root.entry(names[tops[0]], "")}
	for i, node := range file.Nodes {
		if parents[i] != "" {
			entries = append(entries, node.entry(names[i], parents[i]))
		}
	}
	return strings.Join(entries, ","), nil
}

func (n gltfNode) place() document.Place {
	place := document.At(geom.Vec3{})
	if v := n.Translation; v != nil {
		place.Position = geom.V(v[0], v[1], v[2])
	}
	if v := n.Rotation; v != nil {
		place.Rotation = document.Degrees(geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]})
	}
	if v := n.Scale; v != nil {
		place.Scale = geom.V(v[0], v[1], v[2])
	}
	return place
}

func (n gltfNode) entry(name, parent string) string {
	components := string(n.Extras.Components)
	if v := jsontree.Of(components); v != nil && v.Kind == jsontree.String { // as Blender keeps them
		components = v.Text
	}
	place, text := n.place(), "{}"
	for _, key := range [...]struct{ name, value, usual string }{
		{"name", jsontree.Encode(name), ""},
		{"parent", jsontree.Encode(parent), `""`},
		{"prefab", jsontree.Encode(n.Extras.Prefab), `""`},
		{"position", document.Vector(place.Position), ""},
		{"rotation", document.Vector(place.Rotation), "[0, 0, 0]"},
		{"scale", document.Vector(place.Scale), "[1, 1, 1]"},
		{"components", jsontree.Spaced(strings.TrimSpace(components)), "{}"},
		{"nodes", jsontree.Spaced(string(n.Extras.Nodes)), "{}"},
	} {
		if key.value != key.usual && key.value != "" {
			text = jsontree.Set(text, document.Path{key.name}, key.value)
		}
	}
	return text
}
