package leveledit

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// Options says what to open.
type Options struct {
	Level     string // a level file, which need not exist yet; or a built-in level, a pack or a model to start from
	Levels    string // the folder that a copy goes in
	Autosaves string // the folder for unsaved work
	Game      *assets.Game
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
func Open(options Options) (*Editor, error) {
	ed := &Editor{options: options, savedPrefabs: map[document.Version]savedPrefab{}}
	var err error
	isBuiltIn := slices.ContainsFunc(ed.options.Game.Levels(), func(name string) bool {
		return strings.EqualFold(name, options.Level)
	})
	if isBuiltIn || assets.IsPack(options.Level) || level.IsModel(options.Level) {
		err = ed.openCopy()
	} else {
		ed.File, err = ed.openOrStart(options.Level, starterText(options.Level, ""))
	}
	if err != nil {
		return nil, err
	}
	ed.restore()
	if err := ed.rebuild(true); err != nil {
		ed.backup.file.Release()
		return nil, err
	}
	return ed, nil
}

func starterText(file, more string) []byte {
	return fmt.Appendf(nil, starter, jsontree.Encode(document.Stem(file)), more)
}

func (ed *Editor) openOrStart(file string, text []byte) (*document.File, error) {
	return document.Open(file, text, ed.options.Game.Rules.Links())
}
