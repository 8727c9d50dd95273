package leveledit

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// Folder returns the one that the level's paths start from.
func (w *Workshop) Folder() string { return filepath.Dir(w.Path) }

func (w *Workshop) whole(file string) string    { return document.Absolute(w.Folder(), file) }
func (w *Workshop) relative(file string) string { return document.Relative(w.Folder(), file) }

// SaveAs moves the work to another file.
func (w *Workshop) SaveAs(name string) error {
	folder := w.Folder()
	if err := w.File.SaveAs(name); err != nil {
		return err
	}
	w.backup.discard()
	w.backup = backup{file: w.NewAutosave(w.options.Autosaves)}
	for i, file := range w.imported {
		w.imported[i] = w.relative(document.Absolute(folder, file))
	}
	w.chores.checkAgain()
	return w.rebuild(true)
}

// Reload takes the file as another program left it, as a step that can be undone.
func (w *Workshop) Reload() error {
	defer w.sync()
	return w.File.Reload()
}

// Import adds a model to [Workshop.OwnPrefabs], and returns its name there. The file stays where it is.
func (w *Workshop) Import(file string) (string, error) {
	if !level.IsModel(file) {
		return "", fmt.Errorf("%s: a model is a .glb or .gltf file", file)
	}
	alone, err := w.options.Game.Open(file)
	if err == nil {
		_, err = alone.Load(0)
	}
	if err != nil {
		return "", err
	}
	name := w.relative(document.Absolute(".", file))
	w.imported = append(w.imported, name)
	w.watch(name)
	return name, nil
}

// OwnPrefabs returns the models that the level uses, that were imported,
// or that lie beside it or in "models" or "prefabs".
func (w *Workshop) OwnPrefabs() []string {
	names := slices.Clone(w.imported)
	for _, entry := range w.Entries() {
		names = append(names, entry.Prefab)
	}
	for _, folder := range []string{".", "models", "prefabs"} {
		files, _ := os.ReadDir(w.whole(folder)) // Mostly there is no such folder.
		for _, file := range files {
			names = append(names, path.Join(folder, file.Name()))
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !level.IsModel(name) })
	slices.Sort(names)
	return slices.Compact(names)
}

// watch notes how a model's file is now, even if it is missing.
func (w *Workshop) watch(prefab string) {
	if _, known := w.watched[prefab]; !known && level.IsModel(prefab) && !level.IsNetworkPath(prefab) {
		w.watched[prefab] = document.StampOf(w.whole(prefab))
	}
}

// reloadModels builds the level again if a file that it uses has changed, come or gone.
func (w *Workshop) reloadModels() {
	for file := range w.Files.OwnFiles() {
		if _, known := w.watched[file]; !known {
			w.watched[file] = document.StampOf(w.whole(file))
		}
	}
	for file, stamp := range w.watched {
		if document.StampOf(w.whole(file)) != stamp {
			w.tell(file + " has changed, and was read again.")
			w.warn(w.rebuild(true))
			w.chores.checkAgain()
			return
		}
	}
}

// Loaded returns the level as it stands, saved or not, with all its files read, or else its problems.
func (w *Workshop) Loaded() (*assets.Level, error) { return w.load(w.Text()) }

func (w *Workshop) load(text []byte) (*assets.Level, error) {
	l := w.options.Game.FromText(w.Path, text)
	_, err := l.Load(0)
	return l, err
}

// Export packs the level as it stands into one file.
func (w *Workshop) Export(name string) error {
	if document.Absolute(".", name) == document.Absolute(".", w.Path) {
		return fmt.Errorf("%s: this is the level itself; give the pack another name", name)
	}
	l, _, err := w.options.Game.FromText(w.Path, w.Text()).LoadAnonymous(0)
	if err != nil {
		return err
	}
	packed, err := l.Pack()
	if err != nil {
		return err
	}
	return safefile.Write(name, packed)
}
