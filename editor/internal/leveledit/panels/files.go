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

func (s *Studio) askNew() {
	s.askFile(chooser{
		title: "A new level", verb: "Begin", folder: s.options.Levels,
		endings: document.Endings, then: s.switchTo, fresh: true,
	})
}

func (s *Studio) askOpen() {
	s.askFile(chooser{
		title: "Open a level", verb: "Open", folder: s.w.Folder(),
		endings: append([]string{assets.PackExtension}, document.Endings...), then: s.switchTo,
	})
}

func (s *Studio) switchTo(level string) {
	s.settle(func() { s.Warn(s.open(level)) })
}

func (s *Studio) askSaveAs(then func()) {
	s.askFile(chooser{
		title: "Save the level as", verb: "Save", folder: s.w.Folder(), name: document.Stem(s.w.Path),
		endings: document.Endings, writes: true,
		then: func(path string) { s.saved(s.w.SaveAs(path), then) },
	})
}

func (s *Studio) askExport() {
	s.askFile(chooser{
		title: "Export one file with all that the level uses", verb: "Export",
		folder: s.w.Folder(), name: document.Stem(s.w.Path),
		endings: []string{assets.PackExtension}, writes: true,
		then: func(path string) {
			if !s.Warn(s.w.Export(path)) {
				s.notes.Tell("Exported as " + path + ". A friend drops that on their window.")
			}
		},
	})
}

func (s *Studio) askImport() {
	s.askFile(chooser{
		title: "Import a model", verb: "Import", folder: s.w.Folder(), endings: []string{".glb", ".gltf"},
		then: func(path string) { s.Drop([]string{path}) },
	})
}

func (s *Studio) askPrefab() {
	s.askFile(chooser{
		title: "Save the selection as a prefab", verb: "Save", folder: filepath.Join(s.w.Folder(), "prefabs"),
		endings: []string{".gltf"}, writes: true,
		then: func(path string) { s.offer(s.w.SavePrefab(path, s.grid)) },
	})
}

// offer puts a new prefab in the author's hand.
func (s *Studio) offer(prefab string, err error) {
	if !s.Warn(err) {
		s.browser.shelves = nil
		s.take(leveledit.StockOf(prefab))
		s.notes.Tell(prefab + " is among your prefabs. Click to place it.")
	}
}

// Drop takes files that were dropped on the window: models are imported, and a level is opened.
func (s *Studio) Drop(files []string) {
	for _, file := range files {
		switch {
		case level.IsModel(file):
			s.offer(s.w.Import(file))
		case document.IsLevel(file) || assets.IsPack(file):
			s.switchTo(file)
		default:
			s.Warn(fmt.Errorf("%s: drop a .glb or .gltf model, a level, or a pack", file))
		}
	}
}
