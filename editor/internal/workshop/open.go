package workshop

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/jsonedit"
	"tumbledown/internal/safefile"
	"tumbledown/sim"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// Options says what to open.
type Options struct {
	Level      string // a level file, which need not exist yet; or a built-in level, a pack or a model to start from
	Levels     string // the folder that a copy goes in
	Autosaves  string // the folder for unsaved work
	Extensions []world.System
}

const starter = `{
  "format": 1,
  "name": %s,
  "entities": [
    {"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [16, 1, 24]}}},
    {"name": "spawn", "prefab": "spawn", "position": [0, 0, 8]}%s
  ]
}
`

// Open opens a level, with any work on it that was never saved.
func Open(options Options) (*Workshop, error) {
	file, err := openFile(options)
	if err != nil {
		return nil, err
	}
	w := &Workshop{File: file, options: options}
	restored, err := w.Restore(w.autosave())
	if w.warn(err); restored {
		w.tell("Work that was never saved has been restored. Undo goes back to the file as it is.")
	}
	w.chores.start(w)
	return w, w.rebuild(true)
}

func openFile(o Options) (*document.File, error) {
	links := sim.Links(o.Extensions...)
	isBuiltIn := slices.ContainsFunc(assets.Levels(), func(name string) bool { return strings.EqualFold(name, o.Level) })
	if !isBuiltIn && !assets.IsPack(o.Level) && !level.IsModel(o.Level) {
		return document.Open(o.Level, fmt.Appendf(nil, starter, jsonedit.Quote(document.Stem(o.Level)), ""), links)
	}
	// The name is the same each time until the copy is saved, so that its autosave is found again.
	copied := safefile.FreeName(filepath.Join(o.Levels, "my "+document.Stem(o.Level)), ".json")
	if level.IsModel(o.Level) {
		model := ",\n    {\"prefab\": " + jsonedit.Quote(document.Relative(o.Levels, document.Absolute(".", o.Level))) + "}"
		return document.Open(copied, fmt.Appendf(nil, starter, jsonedit.Quote(document.Stem(copied)), model), links)
	}
	source, err := assets.Open(o.Level)
	if err != nil {
		return nil, err
	}
	file, err := document.Open(copied, source.Text, links)
	if err != nil || len(source.OwnFiles()) == 0 {
		return file, err
	}
	return unpack(file, source.OwnFiles(), links)
}

// unpack writes a pack's models and sounds into a folder beside the level, and has the level name them there.
func unpack(file *document.File, files map[string][]byte, links []string) (*document.File, error) {
	inside := document.Stem(file.Path) + " files"
	climb := 0
	for name := range files {
		climb = max(climb, strings.Count(path.Clean(name), "../"))
	}
	// They lie deep enough that no path climbs out, and that models still find their textures.
	place := func(name string) string {
		return path.Join(inside, strings.Repeat("in/", climb), strings.NewReplacer(":", "", `\`, "/").Replace(name))
	}
	for name, data := range files {
		if !strings.HasPrefix(place(name), inside+"/") || !filepath.IsLocal(place(name)) {
			return nil, fmt.Errorf("the pack has a file named %q, which cannot be unpacked", name)
		}
		if err := safefile.Write(filepath.Join(filepath.Dir(file.Path), place(name)), data); err != nil {
			return nil, err
		}
	}
	_ = file.Edit("", func(e *document.Edit) error { e.Refile(place); return nil })
	return document.Open(file.Path, file.Text(), links)
}
