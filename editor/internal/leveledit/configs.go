package leveledit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

func checkValue(value string) error {
	if level.CheckSyntax(level.File{Text: []byte(value)}) != nil {
		return errors.New("that is not a JSON value")
	}
	return nil
}

// SetConfig changes a key of a config or of the settings, unless that cannot be.
func (ed *Editor) SetConfig(name string, keys []string, value string, continues bool) error {
	if err := checkValue(value); err != nil {
		return err
	}
	return ed.try("Set "+strings.Join(keys, "."), document.Level, continues, func(e *document.Edit) {
		e.Set(document.Level, ed.ConfigPath(name, keys...), value)
	})
}

// ResetConfig takes a key of a config back to what it would be without the level's word.
func (ed *Editor) ResetConfig(name string, keys []string) error {
	return ed.try("Reset "+strings.Join(keys, "."), document.Level, false, func(e *document.Edit) {
		e.Unset(document.Level, ed.ConfigPath(name, keys...))
	})
}

// AddConfig adds a config that starts as another.
func (ed *Editor) AddConfig(name, base string) error {
	if name == "" || slices.ContainsFunc(ed.Frame().Library().ConfigNames(), func(known string) bool {
		return strings.EqualFold(known, name)
	}) {
		return fmt.Errorf("a new config needs a name of its own, and %q is not one", name)
	}
	return ed.SetConfig(name, []string{"base"}, jsontree.Encode(base), false)
}

// Title returns the level's name.
func (ed *Editor) Title() string {
	return jsontree.Of(ed.Outline()).StringAt("name")
}

// SetTitle changes the level's name.
func (ed *Editor) SetTitle(title string) {
	ed.do("Name the level", func(e *document.Edit) {
		e.Set(document.Level, document.Path{"name"}, jsontree.Encode(title))
	})
}
