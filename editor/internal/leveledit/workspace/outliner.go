package workspace

import (
	"slices"

	"tumbledown/editor/internal/leveledit"
)

// Outline returns the entries that match a query.
func (w *Workspace) Outline(query string) (rows []leveledit.ID) {
	names, matches := w.Level.Names(), w.Level.Matcher(query)
	for i, entry := range w.Level.Entries() {
		if matches(entry, names[i]) {
			rows = append(rows, entry.ID)
		}
	}
	return rows
}

// ClickRow selects by a click on a row of the outline. Ctrl toggles it, and Shift adds those from the primary entry.
func (w *Workspace) ClickRow(rows []leveledit.ID, row int) {
	from := -1
	if primary := w.Primary(); primary != nil {
		from = slices.Index(rows, primary.ID)
	}
	switch {
	case w.input.Ctrl:
		w.Level.Toggle(rows[row])
	case w.input.Shift && from >= 0:
		w.Level.Extend(rows[min(from, row) : max(from, row)+1])
	case w.input.Left.DoubleClicked:
		w.GoTo(rows[row])
	default:
		w.Level.Selection = []leveledit.ID{rows[row]}
	}
}

// GoTo selects an entry and brings the camera to it. What is wrong with the level itself is in its own panel.
func (w *Workspace) GoTo(id leveledit.ID) {
	if w.Level.Entry(id) == nil {
		w.show(LevelPanel)
		return
	}
	w.Level.Selection = []leveledit.ID{id}
	w.show(PropertiesPanel)
	w.frameSelection()
}
