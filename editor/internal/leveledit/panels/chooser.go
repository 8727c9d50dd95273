//go:build cgo

package panels

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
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
	box     panel.Line
}

func (c *chooser) fits(name string) bool {
	return slices.Contains(c.endings, strings.ToLower(filepath.Ext(name)))
}

func (s *Window) askFile(c chooser) {
	if whole, err := filepath.Abs(c.folder); err == nil {
		c.folder = whole
	}
	c.listed = ""
	c.box.Focus()
	s.ask(c.title, c.draw, answer{c.verb, func() { s.takeFile(c) }}, answer{label: "Cancel"})
}

func (s *Window) takeFile(c chooser) {
	path := strings.Trim(c.name, ` "'`) // File managers copy a path with quotes.
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.folder, path)
	}
	if info, err := os.Stat(path); c.name == "" || err == nil && info.IsDir() {
		c.folder = path
		c.name = ""
		s.askFile(c)
		return
	}
	if (c.writes || c.fresh) && !c.fits(path) {
		path += c.endings[0]
	}
	if _, err := os.Stat(path); err == nil && c.writes {
		s.ask("Replace this file?", saying(path), answer{"Replace", func() { c.then(path) }}, answer{"Cancel", func() {
			s.askFile(c)
		}})
	} else if c.writes || c.fresh || !s.Warn(err) {
		c.then(path)
	}
}

func (c *chooser) draw() {
	if c.listed != c.folder {
		c.listed = c.folder
		c.entries, _ = os.ReadDir(c.folder) // One that is not there is made by saving in it.
	}
	ui.Dim(c.folder)
	imgui.BeginChildStrV("files", imgui.Vec2{Y: min(12*imgui.FontSize(), imgui.MainViewport().Size().Y/3)},
		imgui.ChildFlagsBorders, 0)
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
	imgui.EndChild()
	c.box.Draw("A name, or a whole path", &c.name)
}
