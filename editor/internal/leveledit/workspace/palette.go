package workspace

import (
	"slices"

	"tumbledown/editor/internal/search"
)

// Match is a row of the palette.
type Match struct {
	Name   string
	Detail string // its keys, or what sort of thing it is
	Run    func()
}

// Find returns the prefabs, commands, components and entities that a query most likely means.
func (w *Workspace) Find(query string) (found []Match) {
	const most = 12
	add := func(name, detail string, run func()) {
		if search.Matches(name, query) {
			found = append(found, Match{name, detail, run})
		}
	}
	for _, category := range w.Catalog(query) {
		for _, item := range category.Items {
			add(item.Name, "place", func() { w.Take(item) })
		}
	}
	for c := range w.commands() {
		if c.Enabled() {
			add(c.Name, c.Keys, c.Run)
		}
	}
	if e := w.Entity(); e != 0 {
		for _, kind := range w.Level.Kinds() {
			add("Add "+kind.Name(), "component", func() { w.Toasts.Warn(w.Level.AddComponent(e, kind)) })
		}
	}
	if query != "" {
		names := w.Level.Names()
		for i, entry := range w.Level.Entries() {
			if len(found) < 50*most {
				add("Go to "+names[i], "entity", func() { w.GoTo(entry.ID) })
			}
		}
		slices.SortStableFunc(found, func(a, b Match) int {
			return search.Rank(a.Name, query) - search.Rank(b.Name, query)
		})
	}
	return found[:min(most, len(found))]
}
