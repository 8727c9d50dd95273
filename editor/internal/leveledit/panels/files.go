//go:build cgo

package panels

import (
	"fmt"
	"path/filepath"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/level"
)

func (s *Window) askNew() {
	s.askFile(chooser{
		title: "A new level", verb: "Begin", folder: s.options.Levels,
		endings: document.Endings, then: s.switchTo, fresh: true,
	})
}

func (s *Window) askOpen() {
	s.askFile(chooser{
		title: "Open a level", verb: "Open", folder: s.ed.Folder(),
		endings: append([]string{assets.PackExtension}, document.Endings...), then: s.switchTo,
	})
}

func (s *Window) switchTo(level string) {
	s.settle(func() { s.Warn(s.open(level)) })
}

func (s *Window) askSaveAs(then func()) {
	s.askFile(chooser{
		title: "Save the level as", verb: "Save", folder: s.ed.Folder(), name: document.Stem(s.ed.Path),
		endings: document.Endings, writes: true,
		then: func(path string) { s.saved(s.ed.SaveAs(path), then) },
	})
}

func (s *Window) askExport() {
	s.askFile(chooser{
		title: "Export one file with all that the level uses", verb: "Export",
		folder: s.ed.Folder(), name: document.Stem(s.ed.Path),
		endings: []string{assets.PackExtension}, writes: true,
		then: func(path string) {
			if !s.Warn(s.ed.Export(path)) {
				s.notes.Tell("Exported as " + path + ". A friend drops that on their window.")
			}
		},
	})
}

func (s *Window) askImport() {
	s.askFile(chooser{
		title: "Import a model", verb: "Import", folder: s.ed.Folder(), endings: []string{".glb", ".gltf"},
		then: func(path string) { s.Drop([]string{path}) },
	})
}

func (s *Window) askPrefab() {
	s.askFile(chooser{
		title: "Save the selection as a prefab", verb: "Save", folder: filepath.Join(s.ed.Folder(), "prefabs"),
		endings: []string{".gltf"}, writes: true,
		then: func(path string) { s.offer(s.ed.SavePrefab(path, s.grid)) },
	})
}

// offer puts a new prefab in the author's hand.
func (s *Window) offer(prefab string, err error) {
	if !s.Warn(err) {
		s.browser.categories = nil
		s.take(leveledit.PrefabItem(prefab))
		s.notes.Tell(prefab + " is among your prefabs. Click to place it.")
	}
}

// Drop takes files that were dropped on the window: models are imported, and a level is opened.
func (s *Window) Drop(files []string) {
	for _, file := range files {
		switch {
		case level.IsModel(file):
			s.offer(s.ed.Import(file))
		case document.IsLevel(file) || assets.IsPack(file):
			s.switchTo(file)
		default:
			s.Warn(fmt.Errorf("%s: drop a .glb or .gltf model, a level, or a pack", file))
		}
	}
}
