package document

import (
	"path"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/level"
)

// Relink changes the path of one file, wherever the level names it.
func (e *Edit) Relink(from, to string) {
	linked := e.linked()
	e.Refile(func(file string) string {
		if file == from {
			return to
		}
		return file
	})
	e.pin(linked)
}

// Refile changes the path of every model, sound and next level that the level names.
func (e *Edit) Refile(refile func(path string) string) {
	e.setText(Level, e.refiled(e.Outline(), refile))
	for at, entry := range e.now.entries {
		e.setBody(at, e.refiled(entry.Text(), refile))
	}
}

func (d *Document) refiled(text string, refile func(string) string) string {
	if refile == nil {
		return text
	}
	return jsontree.ReplaceStrings(text, func(at Path, value string) string {
		isFile := level.IsModel(value) || strings.EqualFold(path.Ext(value), ".wav")
		isFile = isFile || len(at) > 0 && strings.EqualFold(at[len(at)-1], "next") && path.Ext(value) != ""
		if !isFile || len(at) == 0 || d.isLink(at) ||
			slices.Contains([]string{"name", "objective", "text"}, strings.ToLower(at[len(at)-1])) {
			return value
		}
		return refile(value)
	})
}
