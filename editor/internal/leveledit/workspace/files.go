package workspace

import (
	"fmt"
	"os"
	"path/filepath"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/level"
)

func (w *Workspace) askNew() {
	w.askFile(FileChooser{
		title: "A new level", verb: "Begin", Folder: w.options.Levels,
		endings: document.Endings, then: w.switchTo, mayBeNew: true,
	})
}

func (w *Workspace) askOpen() {
	w.askFile(FileChooser{
		title: "Open a level", verb: "Open", Folder: w.Level.Folder(),
		endings: append([]string{assets.PackExtension}, document.Endings...), then: w.switchTo,
	})
}

func (w *Workspace) switchTo(level string) {
	w.confirmClose(func() { w.Toasts.Warn(w.open(level)) })
}

func (w *Workspace) askSaveAs(then func()) {
	w.askFile(FileChooser{
		title: "Save the level as", verb: "Save", Folder: w.Level.Folder(), Name: document.Stem(w.Level.Path),
		endings: document.Endings, writes: true,
		then: func(path string) { w.saved(w.Level.SaveAs(path), then) },
	})
}

func (w *Workspace) askExport() {
	w.askFile(FileChooser{
		title: "Export one file with all that the level uses", verb: "Export",
		Folder: w.exportFolder(), Name: document.Stem(w.Level.Path),
		endings: []string{assets.PackExtension}, writes: true,
		then: func(path string) {
			if !w.Toasts.Warn(w.Level.Export(path)) {
				w.Toasts.Tell("Exported as " + path + ". A friend drops that on their window.")
			}
		},
	})
}

// exportFolder is the level's, unless that is one of the game's own. Those are hard to find, and the game would take
// a pack in them for a second level or crag.
func (w *Workspace) exportFolder() string {
	home, err := os.UserHomeDir()
	if err == nil && document.Absolute(w.Level.Folder(), "..") == document.Absolute(w.options.Levels, "..") {
		return home
	}
	return w.Level.Folder()
}

func (w *Workspace) askImport() {
	w.askFile(FileChooser{
		title: "Import a model", verb: "Import", Folder: w.Level.Folder(), endings: []string{".glb", ".gltf"},
		then: func(path string) { w.Drop([]string{path}) },
	})
}

func (w *Workspace) askKit() {
	w.askFile(FileChooser{
		title: "Add a folder of models", verb: "Add this folder", Folder: w.Level.Folder(), isFolder: true,
		then: w.addKit,
	})
}

func (w *Workspace) addKit(folder string) {
	if count, err := w.Level.AddKit(folder); !w.Toasts.Warn(err) {
		w.Toasts.Tell(fmt.Sprintf("%s is in Prefabs. Models: %d.", filepath.Base(folder), count))
	}
}

func (w *Workspace) askPrefab() {
	w.askFile(FileChooser{
		title: "Save the selection as a prefab", verb: "Save", Folder: filepath.Join(w.Level.Folder(), "prefabs"),
		endings: []string{".gltf"}, writes: true,
		then: func(path string) { w.offer(w.Level.SavePrefab(path, w.Grid)) },
	})
}

// offer starts placing a new prefab.
func (w *Workspace) offer(prefab string, err error) {
	if !w.Toasts.Warn(err) {
		w.catalog = catalog{}
		w.Take(leveledit.PrefabItem(prefab))
		w.Toasts.Tell(prefab + " is among your prefabs. Click to place it.")
	}
}

// Drop takes files that were dropped on the window: models and their folders are imported, and a level is opened.
func (w *Workspace) Drop(files []string) {
	for _, file := range files {
		switch info, err := os.Stat(file); {
		case err == nil && info.IsDir():
			w.addKit(file)
		case level.IsModel(file):
			w.offer(w.Level.Import(file))
		case document.IsLevel(file) || assets.IsPack(file):
			w.switchTo(file)
		default:
			w.Toasts.Warn(fmt.Errorf("%s: drop a .glb or .gltf model, a folder of them, a level, or a pack", file))
		}
	}
}
