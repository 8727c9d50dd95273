package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/editor/internal/tuning"
)

// Dialog is a question that must be answered before work goes on.
type Dialog struct {
	Title, Text string
	Files       *FileChooser    // or nil
	Tunings     []tuning.Change // each with a box to tick
	Prefabs     *PrefabChooser  // or nil
	Fields      []Field
	Preview     func()   // sketches what the first answer would do; may be nil
	Answers     []Answer // Enter gives the first, and Esc the last
}

// Field is some numbers that a dialog asks for.
type Field struct {
	Label   string
	Numbers []float32
	IsColor bool
}

// Answer is a button of a dialog.
type Answer struct {
	Label string
	Run   func() // may be nil, and may ask another question
}

var cancel = Answer{Label: "Cancel"}

func (w *Workspace) showDialog(d Dialog) {
	w.gesture = nil
	w.ui.Ask(d)
}

func (w *Workspace) ask(title, text string, answers ...Answer) {
	w.showDialog(Dialog{Title: title, Text: text, Answers: answers})
}

// FileChooser picks a file by its folder and name.
type FileChooser struct {
	Folder, Name string

	title, verb string
	endings     []string // of the files that it lists; a new file with none of them gets the first
	writes      bool     // so it asks before it takes a file that is there
	mayBeNew    bool     // the file need not be there
	isFolder    bool     // it is the folder that is chosen
	then        func(path string)

	listed  string // the folder that entries is of
	entries []string
}

func (c *FileChooser) fits(name string) bool {
	return slices.Contains(c.endings, strings.ToLower(filepath.Ext(name)))
}

// Entries returns what can be chosen in the folder: "..", folders with a slash after them, and the files that fit.
func (c *FileChooser) Entries() []string {
	if c.listed == c.Folder {
		return c.entries
	}
	c.listed = c.Folder
	c.entries = []string{".."}
	found, _ := os.ReadDir(c.Folder) // One that is not there is made by saving in it.
	for _, entry := range found {
		switch name := entry.Name(); {
		case name[0] == '.':
		case entry.IsDir():
			c.entries = append(c.entries, name+"/")
		case c.fits(name):
			c.entries = append(c.entries, name)
		}
	}
	return c.entries
}

// Choose takes one of [FileChooser.Entries].
func (c *FileChooser) Choose(entry string) {
	if entry == ".." || strings.HasSuffix(entry, "/") {
		c.Folder = filepath.Join(c.Folder, entry)
	} else {
		c.Name = entry
	}
}

func (w *Workspace) askFile(c FileChooser) {
	if absolute, err := filepath.Abs(c.Folder); err == nil {
		c.Folder = absolute
	}
	c.listed = ""
	w.showDialog(Dialog{Title: c.title, Files: &c, Answers: []Answer{{c.verb, func() { w.takeFile(c) }}, cancel}})
}

func (w *Workspace) takeFile(c FileChooser) {
	path := strings.Trim(c.Name, ` "'`) // File managers copy a path with quotes.
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Folder, path)
	}
	if c.isFolder {
		c.then(path)
		return
	}
	if info, err := os.Stat(path); c.Name == "" || err == nil && info.IsDir() {
		c.Folder = path
		c.Name = ""
		w.askFile(c)
		return
	}
	creates := c.writes || c.mayBeNew
	if creates && !c.fits(path) {
		path += c.endings[0]
	}
	if _, err := os.Stat(path); err == nil && c.writes {
		w.ask("Replace this file?", path,
			Answer{"Replace", func() { c.then(path) }},
			Answer{"Cancel", func() { w.askFile(c) }})
	} else if creates || !w.Toasts.Warn(err) {
		c.then(path)
	}
}
