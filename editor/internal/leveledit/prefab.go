package leveledit

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/safefile"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

type gltfNode struct {
	Name        string          `json:"name"`
	Children    []int           `json:"children,omitempty"`
	Translation *[3]float32     `json:"translation,omitempty"`
	Rotation    *[4]float32     `json:"rotation,omitempty"`
	Scale       *[3]float32     `json:"scale,omitempty"`
	Extras      json.RawMessage `json:"extras,omitempty"`
}

// SavePrefab writes the selection as a .gltf file whose origin is the selection's pivot, and returns its name from the
// level. The prefabs in it stay references. Links that lead out of it are left out, and the level stays as it is.
func (ed *Editor) SavePrefab(file string, grid Grid) (string, error) {
	if len(ed.Selection) == 0 || !strings.EqualFold(filepath.Ext(file), ".gltf") {
		return "", errors.New("select what goes in the prefab, and give it a name that ends in .gltf")
	}
	alone, err := document.Parse(level.File{Text: []byte("{}")}, ed.options.Game.Rules.Links())
	if err != nil {
		return "", err
	}
	whole := document.Absolute(".", file)
	err = alone.Edit("", func(e *document.Edit) error {
		pasted, err := e.Paste(ed.CopySelection()+ed.standIns(), func(used string) string {
			if document.IsLevel(used) { // A goal's next level is found from the level's folder.
				return document.Relative(ed.Folder(), used)
			}
			return document.Relative(filepath.Dir(file), used)
		})
		if err == nil {
			e.Delete(pasted[len(ed.Selection):])
		}
		return err
	})
	if err != nil {
		return "", err
	}
	origin := ed.Pivot(grid).Position
	origin.Y = ed.Foot(ed.Selection[0]).Y
	for _, id := range ed.Selection {
		if err := ed.Fault(id); err != nil {
			return "", fmt.Errorf("%s: %w", ed.Name(id), err)
		}
		origin.Y = min(origin.Y, ed.Foot(id).Y)
		if ed.absolute(ed.Entry(id).Prefab) == whole {
			return "", fmt.Errorf("%s: a prefab cannot hold itself", file)
		}
	}
	if err := safefile.Write(file, prefabText(alone, document.Stem(file), origin)); err != nil {
		return "", err
	}
	return ed.Import(file)
}

// standIns returns an empty entry for each one outside the selection that it links to. Deleting those cuts the links.
func (ed *Editor) standIns() (entries string) {
	known := slices.Clone(ed.Selection)
	for _, id := range ed.Selection {
		for _, link := range ed.Entry(id).Links {
			if owner := ed.Owner(link.To); owner != 0 && !slices.Contains(known, owner) {
				known = append(known, owner)
				entries += fmt.Sprintf("{\"name\": %s},\n", jsontree.Encode(ed.Name(owner)))
			}
		}
	}
	return entries
}

func prefabText(d *document.Document, name string, origin geom.Vec3) []byte {
	for d.Owner(name) != 0 {
		name += "_"
	}
	nodes := []gltfNode{{Name: name}}
	for i, entry := range d.Entries() {
		extras := `{"format": 1, "components": {}}`
		for _, key := range []string{"prefab", "components", "nodes"} {
			if value := d.Get(entry.ID, document.Path{key}); value != "" {
				extras = jsontree.Set(extras, document.Path{key}, jsontree.Spaced(value))
			}
		}
		at := Grid(0.0001).Snap(entry.Place.Position.Sub(origin))
		turn := entry.Place.Pose().Orientation
		scale := entry.Place.Scale
		nodes[0].Children = append(nodes[0].Children, len(nodes))
		nodes = append(nodes, gltfNode{
			Name: d.Names()[i], Extras: json.RawMessage(extras), Translation: &[3]float32{at.X, at.Y, at.Z},
			Rotation: &[4]float32{turn.X, turn.Y, turn.Z, turn.W}, Scale: &[3]float32{scale.X, scale.Y, scale.Z},
		})
	}
	lines := make([]string, len(nodes))
	for i, node := range nodes {
		text, _ := json.Marshal(node) // Its entries have loaded, so all is finite and valid.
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
