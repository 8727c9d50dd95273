package leveledit

import (
	"fmt"
	"path/filepath"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// Folder returns the one that the level's paths start from.
func (ed *Editor) Folder() string { return filepath.Dir(ed.Path) }

func (ed *Editor) absolute(file string) string { return document.Absolute(ed.Folder(), file) }
func (ed *Editor) relative(file string) string { return document.Relative(ed.Folder(), file) }

// SaveAs moves the work to another file.
func (ed *Editor) SaveAs(name string) error {
	folder := ed.Folder()
	if err := ed.File.SaveAs(name); err != nil {
		return err
	}
	ed.backup.discard()
	ed.backup = backup{file: ed.NewAutosave(ed.options.Autosaves)}
	for i, file := range ed.imported {
		ed.imported[i] = ed.relative(document.Absolute(folder, file))
	}
	ed.background.checkAgain()
	return ed.rebuild(true)
}

// Reload takes the file as another program left it, as a step that can be undone.
func (ed *Editor) Reload() error {
	defer ed.sync()
	return ed.File.Reload()
}

// Import adds a model to [Editor.OwnPrefabs], and returns its name there. The file stays where it is.
func (ed *Editor) Import(file string) (string, error) {
	if !level.IsModel(file) {
		return "", fmt.Errorf("%s: a model is a .glb or .gltf file", file)
	}
	alone, err := ed.options.Game.Open(file)
	if err == nil {
		_, err = alone.Load(0)
	}
	if err != nil {
		return "", err
	}
	name := ed.relative(document.Absolute(".", file))
	ed.imported = append(ed.imported, name)
	ed.watch(name)
	return name, nil
}

// watch notes how a model's file is now, even if it is missing.
func (ed *Editor) watch(prefab string) {
	if _, known := ed.watched[prefab]; !known && level.IsModel(prefab) && !level.IsNetworkPath(prefab) {
		ed.watched[prefab] = document.StampOf(ed.absolute(prefab))
	}
}

// reloadModels builds the level again if a file that it uses has changed, come or gone.
func (ed *Editor) reloadModels() {
	for file := range ed.Files.OwnFiles() {
		if _, known := ed.watched[file]; !known {
			ed.watched[file] = document.StampOf(ed.absolute(file))
		}
	}
	for file, stamp := range ed.watched {
		if now := document.StampOf(ed.absolute(file)); now != stamp {
			switch missing := (document.Stamp{}); {
			case now == missing:
				ed.Messages.Warn(fmt.Errorf("%s is gone: if it was renamed or moved, "+
					"select what used it and choose Replace", file))
			case stamp == missing:
				ed.Messages.Tell(file + " is there now, and was read.")
			default:
				ed.Messages.Tell(file + " has changed, and was read again.")
			}
			ed.Messages.Warn(ed.rebuild(true))
			ed.background.checkAgain()
			return
		}
	}
}

// Loaded returns the level as it stands, saved or not, with all its files read, or else its problems.
func (ed *Editor) Loaded() (*assets.Level, error) { return ed.load(ed.Text()) }

func (ed *Editor) load(text []byte) (*assets.Level, error) {
	l := ed.options.Game.FromText(ed.Path, text)
	_, err := l.Load(0)
	return l, err
}

// Export packs the level as it stands into one file.
func (ed *Editor) Export(name string) error {
	if document.Absolute(".", name) == document.Absolute(".", ed.Path) {
		return fmt.Errorf("%s: this is the level itself; give the pack another name", name)
	}
	l, _, err := ed.options.Game.FromText(ed.Path, ed.Text()).LoadAnonymous(0)
	if err != nil {
		return err
	}
	packed, err := l.Pack()
	if err != nil {
		return err
	}
	return safefile.Write(name, packed)
}
