// Package tuning is what a tuner does beside editing: finding what has changed, saving that
// into the level's file, reading a number by its path, and timing the systems.
// It imports assets, sim, document and property.
package tuning

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
)

// Read returns the value at a path in a frame, or nil.
func Read(f *world.Frame, path property.Path) *ecs.Value {
	var value *ecs.Value
	if e := f.Find(path.Owner); e != 0 {
		value = new(inspect.Components(f, e))
		value.Items = append(value.Items, inspect.Pose(f, e).Items...)
	} else if name, isConfig := path.Config(); isConfig {
		if config, err := f.InspectConfig(name); err == nil {
			value = &config
		}
	}
	for _, key := range path.Keys {
		value = property.Member(value, key)
	}
	return value
}

// Tracker knows what a level's configs are in its file.
type Tracker struct {
	Level *assets.Level
	Start *world.Frame // the level as it was loaded

	saved map[string]property.Edit // since then, by path
}

// Unsaved returns the keys of a frame's configs that are not as the level has them.
func (t *Tracker) Unsaved(f *world.Frame) []property.Edit {
	unsaved := map[string]property.Edit{}
	for _, name := range f.Library().ConfigNames() {
		path := property.ConfigPath(name)
		if now := Read(f, path); now != nil {
			for _, edit := range property.Differences(path, *now, Read(t.Start, path)) {
				unsaved[edit.String()] = edit
			}
		}
	}
	for key, edit := range t.saved {
		if now := property.JSON(*Read(f, edit.Path)); now == edit.JSON {
			delete(unsaved, key)
		} else {
			unsaved[key] = property.Edit{Path: edit.Path, JSON: now}
		}
	}
	return slices.SortedFunc(maps.Values(unsaved), func(a, b property.Edit) int {
		return strings.Compare(a.String(), b.String())
	})
}

// Save writes all that has been tuned into a level file, and changes nothing else in it. If there
// is no such file, it begins as a copy of the level. One that would not load then is left as it was.
func (t *Tracker) Save(f *world.Frame, name string) error {
	if !document.IsLevel(name) {
		return fmt.Errorf("%s: a level file's name ends in .json", name)
	}
	file, err := document.Open(name, t.Level.Text, nil)
	if err != nil {
		return err
	}
	edits := map[string]property.Edit{}
	maps.Copy(edits, t.saved)
	for _, edit := range t.Unsaved(f) {
		edits[edit.String()] = edit
	}
	err = file.Edit("Tune", func(e *document.Edit) error {
		for _, key := range slices.Sorted(maps.Keys(edits)) {
			write(e, f, edits[key])
		}
		_, err := t.Level.Game.FromText(name, e.Text()).Load(0)
		return err
	})
	if err == nil {
		err = file.Save()
	}
	if err == nil {
		t.saved = edits
	}
	return err
}

// write takes a key that is back at its default out of the file, unless a base could give it another.
func write(e *document.Edit, f *world.Frame, edit property.Edit) {
	name, _ := edit.Config()
	builtIn, _ := f.DefaultConfig(name) // Without one, it has no members.
	usual := &builtIn
	for _, key := range edit.Keys {
		usual = property.Member(usual, key)
	}
	path := e.ConfigPath(name, edit.Keys...)
	if usual != nil && property.JSON(*usual) == edit.JSON && e.Get(document.Level, e.ConfigPath(name, "base")) == "" {
		e.Unset(document.Level, path)
	} else {
		e.Set(document.Level, path, edit.JSON)
	}
}
