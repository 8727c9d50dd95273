//go:build cgo

package studio

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/assets"
	"tumbledown/editor/internal/workshop"
	"tumbledown/internal/ui"
	"tumbledown/sim/level"
)

// chooser picks a file by its folder and name.
type chooser struct {
	title, verb  string
	folder, name string
	endings      []string // of the files that it lists; a name with none of them gets the first
	writes       bool     // so it asks before it takes a file that is there
	fresh        bool     // the file need not be there
	then         func(path string)

	listed  string
	entries []os.DirEntry
}

func (c *chooser) fits(name string) bool {
	return slices.Contains(c.endings, strings.ToLower(filepath.Ext(name)))
}

func (s *Studio) askFile(c chooser) {
	if whole, err := filepath.Abs(c.folder); err == nil {
		c.folder = whole
	}
	c.listed = ""
	s.ask(c.title, c.draw, answer{c.verb, func() { s.takeFile(c) }}, answer{label: "Cancel"})
}

func (s *Studio) takeFile(c chooser) {
	path := strings.Trim(c.name, ` "'`) // File managers copy a path with quotes.
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.folder, path)
	}
	if info, err := os.Stat(path); c.name == "" || err == nil && info.IsDir() {
		c.folder, c.name = path, ""
		s.askFile(c)
		return
	}
	if (c.writes || c.fresh) && !c.fits(path) {
		path += c.endings[0]
	}
	if _, err := os.Stat(path); err == nil && c.writes {
		s.ask("Replace this file?", saying(path), answer{"Replace", func() { c.then(path) }}, answer{"Cancel", func() { s.askFile(c) }})
	} else if c.writes || c.fresh || !s.Warn(err) {
		c.then(path)
	}
}

func (c *chooser) draw() {
	opening := c.listed == ""
	if c.listed != c.folder {
		c.listed = c.folder
		c.entries, _ = os.ReadDir(c.folder) // One that is not there is made by saving in it.
	}
	ui.Dim(c.folder)
	imgui.BeginChildStrV("files", imgui.Vec2{Y: min(12*imgui.FontSize(), imgui.MainViewport().Size().Y/3)}, imgui.ChildFlagsBorders, 0)
	if ui.Choice(-1, "..", false) {
		c.folder = filepath.Dir(c.folder)
	}
	for i, entry := range c.entries {
		switch name := entry.Name(); {
		case name[0] == '.':
		case entry.IsDir() && ui.Choice(i, name+"/", false):
			c.folder = filepath.Join(c.listed, name)
		case !entry.IsDir() && c.fits(name) && ui.Choice(i, name, name == c.name):
			c.name = name
		}
	}
	if imgui.EndChild(); opening {
		imgui.SetKeyboardFocusHere()
	}
	line("A name, or a whole path")(&c.name)
}

func (s *Studio) stem() string {
	return strings.TrimSuffix(filepath.Base(s.w.Path), filepath.Ext(s.w.Path))
}

func (s *Studio) askNew() {
	s.askFile(chooser{title: "A new level", verb: "Begin", folder: s.options.Levels, endings: []string{".json"}, then: s.switchTo, fresh: true})
}

func (s *Studio) askOpen() {
	s.askFile(chooser{title: "Open a level", verb: "Open", folder: s.w.Folder(), endings: []string{".json", ".jsonc", assets.PackExtension}, then: s.switchTo})
}

func (s *Studio) switchTo(level string) {
	s.settle(func() { s.Warn(s.open(level)) })
}

func (s *Studio) askSaveAs(then func()) {
	s.askFile(chooser{
		title: "Save the level as", verb: "Save", folder: s.w.Folder(), name: s.stem(), endings: []string{".json", ".jsonc"}, writes: true,
		then: func(path string) { s.saved(s.w.SaveAs(path), then) },
	})
}

func (s *Studio) askExport() {
	s.askFile(chooser{
		title: "Export one file with all that the level uses", verb: "Export", folder: s.w.Folder(), name: s.stem(),
		endings: []string{assets.PackExtension}, writes: true,
		then: func(path string) {
			if !s.Warn(s.w.Export(path)) {
				s.tell("Exported as %s. A friend drops that on their window.", path)
			}
		},
	})
}

func (s *Studio) askImport() {
	s.askFile(chooser{title: "Import a model", verb: "Import", folder: s.w.Folder(), endings: []string{".glb", ".gltf"}, then: func(path string) { s.Drop([]string{path}) }})
}

func (s *Studio) askPrefab() {
	s.askFile(chooser{
		title: "Save the selection as a prefab", verb: "Save", folder: filepath.Join(s.w.Folder(), "prefabs"), endings: []string{".gltf"}, writes: true,
		then: func(path string) { s.offer(s.w.SavePrefab(path, s.grid)) },
	})
}

// offer puts a new prefab in the author's hand.
func (s *Studio) offer(prefab string, err error) {
	if !s.Warn(err) {
		s.browser.shelves = nil
		s.take(workshop.StockOf(prefab))
		s.tell("%s is among your prefabs. Click to place it.", prefab)
	}
}

// Drop takes files that were dropped on the window: models are imported, and a level is opened.
func (s *Studio) Drop(files []string) {
	for _, file := range files {
		switch ending := strings.ToLower(filepath.Ext(file)); {
		case level.IsModel(file):
			s.offer(s.w.Import(file))
		case ending == ".json" || ending == ".jsonc" || assets.IsPack(file):
			s.switchTo(file)
		default:
			s.Warn(fmt.Errorf("%s: drop a .glb or .gltf model, a level, or a pack", file))
		}
	}
}
