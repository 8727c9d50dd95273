package world

import (
	"fmt"
	"path"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/humanoid"
)

// Skinned refers to a model that has a skin, by the hash of its path from the level's folder.
type Skinned uint64

// Target makes a field of this type a reference that files write as a model's path.
func (Skinned) Target() string { return "model" }

// AddSkinned adds a model that a character can wear. An edit can name only those that are listed, which a model that
// is first read in play must not be: another machine may not have read it yet.
func (l *Library) AddSkinned(file string, model *humanoid.Model, listed bool) {
	id := Skinned(l.Intern(file))
	l.lock.Lock()
	defer l.lock.Unlock()
	if listed && l.skinned[id] == nil {
		l.skinnedNames = append(l.skinnedNames, file)
	}
	l.skinned[id] = model
}

// Skinned returns a model that was added, or nil.
func (l *Library) Skinned(id Skinned) *humanoid.Model {
	l.lock.RLock()
	defer l.lock.RUnlock()
	return l.skinned[id]
}

// SkinnedNames returns the paths of the listed models. Do not change the slice.
func (l *Library) SkinnedNames() []string { return l.skinnedNames }

func (l *Library) findSkinned(name string) (Skinned, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if l.stage > 0 { // Its own files are known by their paths from the first level's folder.
		if file := path.Join(l.stages[l.stage].Folder, name); l.Skinned(Skinned(textOf(file))) != nil {
			name = file
		}
	}
	index, err := jsontree.Match("skinned model", name, l.skinnedNames)
	if err != nil {
		return 0, fmt.Errorf(`%w (it must be used in the level, or listed in its "prefabs")`, err)
	}
	return Skinned(textOf(l.skinnedNames[index])), nil
}
