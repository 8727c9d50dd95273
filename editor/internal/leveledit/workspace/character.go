package workspace

import (
	"strings"

	"tumbledown/editor/internal/property"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/presentation"
)

// Rig returns the rigged model that [Workspace.Entity] wears, or nil.
func (w *Workspace) Rig() *humanoid.Rig { return presentation.RigOf(w.Level.Frame(), w.Entity()) }

// ToggleMesh hides or shows a node of that model. The others stay as they are, also those that were hidden by a guess.
func (w *Workspace) ToggleMesh(node int) error {
	rig := w.Rig()
	var names []string
	for i, hidden := range rig.Hidden {
		if rig.Nodes[i].HasMesh && hidden != (i == node) {
			names = append(names, jsontree.Encode(rig.Nodes[i].Name))
		}
	}
	if names == nil { // An empty list asks for the guess, so it names nothing in so many words.
		names = []string{jsontree.Encode(humanoid.Nothing)}
	}
	return w.setCharacter("["+strings.Join(names, ", ")+"]", "hide")
}

// SetMatch names the joint of a limb in "bones", or the clip of a state in "clips". No name goes back to the guess.
func (w *Workspace) SetMatch(group, key, name string) error {
	if name == "" {
		return w.ResetField(property.Path{Keys: []string{presentation.Characters.Name(), group, key}})
	}
	return w.setCharacter(jsontree.Encode(name), group, key)
}

func (w *Workspace) setCharacter(json string, keys ...string) error {
	return w.Level.Set(w.Entity(), append([]string{presentation.Characters.Name()}, keys...), json, false, nil)
}
