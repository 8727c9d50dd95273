// Package tuning is what a tuner does beside editing: finding what has changed, saving that
// into the level's file, reading a number by its path, and timing the systems.
// It imports assets, sim, document and property.
package tuning

import (
	"fmt"
	"maps"
	"slices"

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
	return property.Member(value, path.Keys...)
}

// Tracker knows what a level's configs and components are in its file.
type Tracker struct {
	Level  *assets.Level
	Start  *world.Frame    // the level as it was loaded
	Edited []string        // the paths of the edits made in play
	Skip   map[string]bool // the paths of changes that are not to be kept

	saved     map[string]saved // since then, by path
	inOwnFile []property.Edit  // those of them that the level would now load with
}

// saved is a change that is in the file, and what the frame had there at the time.
type saved struct {
	Change
	value string
}

func valueAt(f *world.Frame, path property.Path) string {
	if value := Read(f, path); value != nil {
		return property.JSON(property.Editable(*value))
	}
	return "null"
}

// Unsaved returns what has been tuned in a frame, and is not so in the level's file.
func (t *Tracker) Unsaved(f *world.Frame) []Change {
	unsaved := map[string]Change{}
	for _, change := range Changes(t.Start, f, t.Edited) {
		unsaved[change.String()] = change
	}
	for key, old := range t.saved {
		change, differs := unsaved[key]
		now := valueAt(f, old.Path)
		if now == old.value || !old.isConfig && f.Find(old.Owner) == 0 {
			delete(unsaved, key)
			continue
		}
		if !differs { // It is back as it was loaded.
			change = old.Change
			change.JSON = now
		}
		change.Was = old.JSON
		unsaved[key] = change
	}
	var changes []Change
	for _, key := range slices.Sorted(maps.Keys(unsaved)) {
		change := unsaved[key]
		change.Keep = !t.Skip[key]
		changes = append(changes, change)
	}
	return changes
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
	edits := map[string]saved{}
	maps.Copy(edits, t.saved)
	for _, change := range t.Unsaved(f) {
		if change.Keep {
			edits[change.String()] = saved{change, valueAt(f, change.Path)}
		}
	}
	err = file.Edit("Tune", func(e *document.Edit) error {
		for _, key := range slices.Sorted(maps.Keys(edits)) {
			if err := edits[key].Write(e, f); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err := t.Level.Game.FromText(name, e.Text()).Load(0)
		return err
	})
	if err == nil {
		err = file.Save()
	}
	if err != nil {
		return err
	}
	t.saved = edits
	if name == t.Level.Name {
		t.inOwnFile = nil
		for _, key := range slices.Sorted(maps.Keys(edits)) {
			t.inOwnFile = append(t.inOwnFile, edits[key].Edit)
		}
	}
	return nil
}

// InOwnFile returns the edits that bring the level as it was loaded up to what has been saved into its file.
func (t *Tracker) InOwnFile() []property.Edit { return t.inOwnFile }

// writeConfig takes a key that is back at its default out of the file, unless a base could give it another.
func writeConfig(e *document.Edit, f *world.Frame, edit property.Edit) {
	name, _ := edit.Config()
	builtIn, _ := f.DefaultConfig(name) // Without one, it has no members.
	usual := property.Member(&builtIn, edit.Keys...)
	path := e.ConfigPath(name, edit.Keys...)
	if usual != nil && property.JSON(*usual) == edit.JSON && e.Get(document.Level, e.ConfigPath(name, "base")) == "" {
		e.Unset(document.Level, path)
	} else {
		e.Set(document.Level, path, edit.JSON)
	}
}
