package inspect

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/tuning"
	"tumbledown/sim/world"
)

// Tuned is what is known of the edits made in play, and of the files that they are saved into.
type Tuned struct {
	File string // that the tuning of the level on show will be saved into

	tracker *tuning.Tracker                    // of that level
	saved   map[*world.Library]*tuning.Tracker // of each level that has been saved
	edited  []string                           // the paths of the edits so far, which the timeline forgets in time
	noted   history.Moment                     // the first whose edits are not among those
	visit   visit                              // the present's
}

// visit is a stay in a level, from its start.
type visit struct {
	epoch   *history.Epoch
	entered world.Tick
}

// tracker returns that of the level on show.
func (in *Inspector) tracker() *tuning.Tracker {
	t := &in.Tuned
	if library := in.Frame.Library(); t.tracker == nil || t.tracker.Start.Library() != library {
		t.tracker = t.saved[library]
		if t.tracker == nil {
			level, start := in.epoch.LevelOf(in.Frame)
			t.tracker = &tuning.Tracker{Level: level, Start: start, Skip: map[string]bool{}}
		}
		t.File = in.levelFile(t.tracker.Level.Name)
	}
	t.tracker.Edited = t.edited
	return t.tracker
}

// levelFile offers the level's own file, or else a place for a copy. The dialog shows it before anything is written.
func (in *Inspector) levelFile(name string) string {
	isOurs := in.Status.Hosting || in.Playback.Replay() != nil
	if _, err := os.Stat(name); err == nil && document.IsLevel(name) && isOurs {
		return name
	}
	return filepath.Join(in.options.Levels, safeStem(name)+"-tuned.json")
}

// noteEdits takes in those of the ticks that have come, whoever made them.
func (in *Inspector) noteEdits(last history.Moment) {
	for _, event := range in.Playback.History().Events(in.Tuned.noted, last) {
		if event.Kind == history.Edited {
			path, _, _ := strings.Cut(event.Text, " = ")
			in.noteEdit(path)
		}
	}
	in.Tuned.noted = last + 1
}

func (in *Inspector) noteEdit(path string) {
	if !slices.Contains(in.Tuned.edited, path) {
		in.Tuned.edited = append(in.Tuned.edited, path)
	}
}

// noteOwnEdit also marks the keys at a path, above it and below it as ones to keep.
func (in *Inspector) noteOwnEdit(path string) {
	in.noteEdit(path)
	maps.DeleteFunc(in.tracker().Skip, func(key string, _ bool) bool {
		return strings.HasPrefix(key+".", path+".") || strings.HasPrefix(path, key+".")
	})
}

// Unsaved returns the edited keys that are not as the level's file has them.
func (in *Inspector) Unsaved() []tuning.Change { return in.tracker().Unsaved(in.Frame) }

// Choose notes which of those are to be kept.
func (in *Inspector) Choose(changes []tuning.Change) {
	for _, change := range changes {
		in.tracker().Skip[change.String()] = !change.Keep
	}
}

// SaveTuning writes those into [Tuned.File].
func (in *Inspector) SaveTuning() error {
	tracker, changes := in.tracker(), in.Unsaved()
	if err := tracker.Save(in.Frame, in.Tuned.File); err != nil {
		return err
	}
	// An earlier tick has the old values. Saving from there must not put them back, unless they are edited again.
	for _, change := range changes {
		tracker.Skip[change.String()] = true
	}
	in.Tuned.saved[in.Frame.Library()] = tracker
	in.Toasts.Tell("Saved " + in.Tuned.File)
	return nil
}

// restoreSaved gives a level that starts again what has been saved into its file, which the game read only once.
func (in *Inspector) restoreSaved() {
	now := visit{in.epoch, in.Frame.Entered()}
	if in.Playback.Past() || now == in.Tuned.visit {
		return
	}
	in.Tuned.visit = now
	if tracker := in.Tuned.saved[in.Frame.Library()]; tracker != nil && in.Status.Hosting {
		for _, edit := range tracker.InOwnFile() {
			in.Toasts.Warn(in.Playback.Edit(edit.String(), edit.JSON))
		}
	}
}
