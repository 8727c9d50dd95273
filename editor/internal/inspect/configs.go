package inspect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/search"
	"tumbledown/editor/internal/tuning"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Configs is the state of the configs' panel.
type Configs struct {
	Chosen, Query string
	File          string // that what is tuned will be saved into

	library  *world.Library // that the two below are for
	defaults map[string]*ecs.Value
	tracker  *tuning.Tracker
	edited   []string       // the paths of the edits so far, which the timeline forgets in time
	noted    history.Moment // the first whose edits are not among those
}

// ConfigRow is a config in the list.
type ConfigRow struct {
	Name    string
	Changed int // keys that differ from the default
}

// configs returns the panel's state, which starts afresh with each level.
func (in *Inspector) configs() *Configs {
	c := &in.Configs
	if c.library == in.Frame.Library() {
		return c
	}
	c.library = in.Frame.Library()
	level, start := in.epoch.LevelOf(in.Frame)
	c.File = in.levelFile(level.Name)
	c.tracker = &tuning.Tracker{Level: level, Start: start, Skip: map[string]bool{}}
	c.defaults = map[string]*ecs.Value{}
	for _, name := range c.library.ConfigNames() {
		if value, err := in.Frame.DefaultConfig(name); err == nil {
			c.defaults[name] = &value
		}
	}
	return c
}

// levelFile offers the level's own file, or else a place for a copy. The dialog shows it before anything is written.
func (in *Inspector) levelFile(name string) string {
	isOurs := in.Status.Hosting || in.Playback.Replay() != nil
	if _, err := os.Stat(name); err == nil && document.IsLevel(name) && isOurs {
		return name
	}
	return filepath.Join(in.options.Levels, in.levelStem()+"-tuned.json")
}

// Config returns one with its default, which may be nil. One that this level lacks has no field.
func (in *Inspector) Config(name string) (path property.Path, now ecs.Value, base *ecs.Value) {
	now, _ = in.Frame.InspectConfig(name)
	return property.ConfigPath(name), now, in.configs().defaults[name]
}

// ConfigRows returns the configs that match the query by their name or by a key, in order.
func (in *Inspector) ConfigRows() (rows []ConfigRow) {
	query := in.Configs.Query
	for _, name := range slices.Sorted(slices.Values(in.Frame.Library().ConfigNames())) {
		path, now, base := in.Config(name)
		byKey := func(key ecs.Value) bool { return search.Matches(name+" "+key.Name, query) }
		if search.Matches(name, query) || slices.ContainsFunc(now.Items, byKey) {
			rows = append(rows, ConfigRow{name, len(property.Differences(path, now, base))})
		}
	}
	return rows
}

// ResetConfig takes every key of a config back to its default, which it must have.
func (in *Inspector) ResetConfig(name string) {
	path, now, base := in.Config(name)
	for _, edit := range property.Differences(path, *base, &now) {
		in.Set(edit.String(), edit.JSON)
	}
}

// noteEdits takes in those of the ticks that have come, whoever made them.
func (in *Inspector) noteEdits(last history.Moment) {
	for _, event := range in.Playback.History().Events(in.Configs.noted, last) {
		if event.Kind == history.Edited {
			path, _, _ := strings.Cut(event.Text, " = ")
			in.noteEdit(path)
		}
	}
	in.Configs.noted = last + 1
}

func (in *Inspector) noteEdit(path string) {
	if !slices.Contains(in.Configs.edited, path) {
		in.Configs.edited = append(in.Configs.edited, path)
	}
}

func (in *Inspector) tracker() *tuning.Tracker {
	c := in.configs()
	c.tracker.Edited = c.edited
	return c.tracker
}

// Unsaved returns the keys of configs, and the edited ones of components, that are not as the level's file has them.
func (in *Inspector) Unsaved() []tuning.Change { return in.tracker().Unsaved(in.Frame) }

// Choose notes which of those are to be kept.
func (in *Inspector) Choose(changes []tuning.Change) {
	for _, change := range changes {
		in.tracker().Skip[change.String()] = !change.Keep
	}
}

// SaveTuning writes those into [Configs.File].
func (in *Inspector) SaveTuning() error {
	c := in.configs()
	err := in.tracker().Save(in.Frame, c.File)
	if err == nil {
		in.Toasts.Tell("Saved " + c.File)
	}
	return err
}

func (in *Inspector) showConfig(name string) {
	in.Configs.Chosen = name
	in.Configs.Query = ""
	in.ui.Show(ConfigsPanel)
}
