package workspace

import (
	"errors"
	"slices"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/search"
)

// PrefabChooser picks a prefab by a few letters of its name.
type PrefabChooser struct {
	Query string
	Row   int // of [PrefabChooser.Found]

	catalog func(query string) []Category
}

// Found returns the prefabs that match, the likeliest first.
func (c *PrefabChooser) Found() (found []leveledit.Item) {
	for _, category := range c.catalog(c.Query) {
		found = append(found, category.Items...)
	}
	found = slices.DeleteFunc(found, func(item leveledit.Item) bool { return item.Prefab == "" })
	if c.Query != "" {
		slices.SortStableFunc(found, func(a, b leveledit.Item) int {
			return search.Rank(a.Name, c.Query) - search.Rank(b.Name, c.Query)
		})
	}
	return found
}

// askReplacement asks for a prefab to put in place of the selection, or of a model that it lacks.
func (w *Workspace) askReplacement() {
	chooser := &PrefabChooser{catalog: w.Catalog}
	answer := func(label string, use func(prefab string) error) Answer {
		return Answer{label, func() {
			if found := chooser.Found(); chooser.Row < len(found) {
				w.Toasts.Warn(use(found[chooser.Row].Prefab))
			} else {
				w.Toasts.Warn(errors.New("no prefab has such a name"))
			}
		}}
	}
	replace := func(prefab string) error { return w.Level.Replace(prefab, false) }
	d := Dialog{Title: "Replace the selection with", Prefabs: chooser, Answers: []Answer{answer("Replace", replace)}}
	if missing := w.Level.Missing(); missing != "" {
		d.Title = "Use in place of " + missing
		d.Answers = []Answer{
			answer("Relink everywhere", func(prefab string) error { return w.Level.Relink(missing, prefab) }),
			answer("Only the selection", replace),
		}
	} else if slices.ContainsFunc(w.Level.Family(w.Level.Selection), w.isBlock) {
		d.Answers = []Answer{
			answer("Fill the boxes", func(prefab string) error { return w.Level.Replace(prefab, true) }),
			answer("One each, at its own size", replace),
		}
	}
	d.Answers = append(d.Answers, cancel)
	w.showDialog(d)
}

func (w *Workspace) isBlock(id leveledit.ID) bool {
	_, isBlock := w.Level.BlockSize(id)
	return isBlock
}
